import { ApiSchema } from '@nestjs/swagger';
import { PageOf } from '../http/paging.js';
import { ReasonDto } from '../http/reason.dto.js';
import { Text, Time } from '../http/reply-fields.js';
import { Needed } from '../http/request-fields.js';
import { ABOUT_SECRET, ABOUT_URL, url } from '../outbound/endpoint.dto.js';
import { tableSlug } from '../tables/tables.dto.js';

export const walletSlug = tableSlug;
export const WALLET_ID = { description: "A wallet's id.", example: 'main' };

@ApiSchema({ name: 'ChangeWallet' })
export class ChangeWalletDto extends ReasonDto {
  @Needed(url, ABOUT_URL) url!: string;
}

@ApiSchema({ name: 'CreateWallet' })
export class CreateWalletDto extends ChangeWalletDto {
  @Needed(walletSlug, 'A slug of your choice. It is never freed.') id!: string;
}

@ApiSchema({ name: 'Wallet' })
export class WalletDto {
  @Text('The wallet.') id!: string;
  @Text('Where its calls go.') url!: string;
  @Time(
    'When a recovery, or the revocation of the key that chose its URL, disabled it. Until the URL is set again it gets no call.',
    {
      nullable: true,
    },
  )
  disabledAt!: string | null;
  @Time('When it was made.') createdAt!: string;
}

@ApiSchema({ name: 'WalletWithSecret' })
export class WalletWithSecretDto extends WalletDto {
  @Text(ABOUT_SECRET) secret!: string;
}

@ApiSchema({ name: 'WalletPage' })
export class WalletPageDto extends PageOf(WalletDto) {}
