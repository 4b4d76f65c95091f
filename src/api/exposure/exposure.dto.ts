import { ApiSchema } from '@nestjs/swagger';
import type { Exposure } from '../../core/analysis/exposure/exposure.js';
import { type Method, METHOD_NAMES } from '../../core/analysis/exposure/method.js';
import { Choice, Flag, Fraction, Nested, Text } from '../http/reply-fields.js';
import { Optional } from '../http/request-fields.js';
import { TableDraftDto, tableSlug } from '../tables/tables.dto.js';

@ApiSchema({ name: 'ExposureQuestion' })
export class ExposureQuestionDto extends TableDraftDto {
  @Optional(tableSlug, 'Not needed. With it, the body can also create the table.') id?: string;
}

@ApiSchema({ name: 'ExposureMethod' })
export class MethodDto implements Method {
  @Choice('Where the gain comes from.', METHOD_NAMES) method!: Method['method'];
  @Fraction('What this strategy alone wins, in chips for each round that it watches.') winPerRound!: number;
  @Fraction('Of `winPerRound`; 0 where no card was dealt to compute it.') standardError!: number;
  @Text('What the program does. For people.') strategy!: string;
}

@ApiSchema({ name: 'Exposure' })
export class ExposureDto implements Exposure {
  @Flag('Whether any method gains.') beatable!: boolean;
  @Fraction("The best method's, in chips, or 0. It is a lower bound: another program may win more.")
  winPerRound!: number;
  @Fraction('Of `winPerRound`.') standardError!: number;
  @Nested('Each way that gains, the best first.', MethodDto, { isArray: true }) methods!: MethodDto[];
}
