// The request that the service makes of a wallet, as the OpenAPI document describes it.
import { ApiSchema, type OpenAPIObject } from '@nestjs/swagger';
import { DEBIT_PURPOSES, TRANSACTION_TYPES } from '../../core/books/wallet.js';
import { Chips, Choice, Id, Text } from '../http/reply-fields.js';
import { jsonOf, signedHeaderParameters } from '../outbound/signed-operation.js';

const [required, nullable] = [false, true];

@ApiSchema({ name: 'WalletCall' })
class WalletCallDto {
  @Choice('What is asked.', ['balance', ...TRANSACTION_TYPES]) type!: string;
  @Id('A repeat has the same body, and must succeed with no second effect.') id!: string;
  @Id('The player.') playerId!: string;
  @Text('Your id for it.', { nullable }) externalId!: string | null;
  @Text("The player's.", { nullable }) brand!: string | null;
  @Text("The player's.", { nullable }) currency!: string | null;
  @Chips('Except with `balance`. The credit of a lost round is 0.', { required }) amount?: number;
  @Text('Except with `balance`: `<sessionId>:<number>`, or `tournament:<id>`.', { required }) round?: string;
  @Text('With a debit or a credit.', { required }) tableId?: string;
  @Choice('With a debit.', DEBIT_PURPOSES, { required }) for?: string;
  @Id("With a credit. Null for a tournament's prize or refund.", { required, nullable }) roundId?:
    string | null;
  @Id('With a rollback. If you never saw that debit, refuse it when it comes.', { required })
  debitId?: string;
}

@ApiSchema({ name: 'WalletBalance' })
class WalletBalanceDto {
  @Chips('What the player now has: a whole number, 0 or more.') balance!: number;
}

@ApiSchema({ name: 'WalletRefusal' })
class WalletRefusalDto {
  @Text('The player is shown its first 200 characters.') message!: string;
}

export const CALL_MODELS = [WalletCallDto, WalletBalanceDto, WalletRefusalDto];

export const CALL_OPERATION: OpenAPIObject['paths'][string] = {
  post: {
    operationId: 'receiveWalletCall',
    summary: 'What your wallet receives',
    description:
      'After any other answer, or 3 seconds, a debit is rolled back and a credit or rollback repeated.',
    tags: ['Wallets'],
    security: [],
    parameters: signedHeaderParameters("The body's `id`."),
    requestBody: { required: true, content: jsonOf(WalletCallDto) },
    responses: {
      200: { description: 'Done, now or before.', content: jsonOf(WalletBalanceDto) },
      402: { description: 'The player has too little for this debit.', content: jsonOf(WalletBalanceDto) },
      403: { description: 'This debit is refused for another reason.', content: jsonOf(WalletRefusalDto) },
    },
  },
};
