import { type FieldError, PROBLEM_STATUS, type ProblemCode } from '../problems/problem.js';
import { Choice, Nested, Text, Whole } from './reply-fields.js';

class FieldErrorDto implements FieldError {
  @Text('A JSON pointer into the body, or a slash and the name of a parameter.') pointer!: string;
  @Text('What is wrong with it.') detail!: string;
}

/** RFC 9457. */
export class ProblemDto {
  @Text('Always `about:blank`: tell problems apart by `code`.') type!: string;
  @Text('The name of the status.') title!: string;
  @Whole('The HTTP status.') status!: number;
  @Choice('Stable: for programs.', Object.keys(PROBLEM_STATUS), { enumName: 'ProblemCode' })
  code!: ProblemCode;
  @Text('What went wrong and what to do next: for people.') detail!: string;
  @Text("Also in the `X-Request-Id` header and in the service's log.") requestId!: string;
  @Nested('With `invalid-request`.', FieldErrorDto, { isArray: true, required: false }) errors?: FieldError[];
  @Text('With a refused action: those that are open.', { isArray: true, required: false })
  legalActions?: string[];
}
