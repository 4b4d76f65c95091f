import { type BlackjackClient, dataOf, type ExposureQuestion } from 'blackjack-service/client';
import { beatenText } from '../../../src/core/analysis/exposure/method-text.js';

/** Empty where the table cannot be beaten. */
export async function beatableText(
  { api }: BlackjackClient,
  terms: Omit<ExposureQuestion, 'currency' | 'brand'>,
): Promise<string> {
  const { rules, seats, minBet, maxBet, betStep, sideBets, maxSideBet } = terms;
  const body = { rules, seats, minBet, maxBet, betStep, sideBets, maxSideBet };
  const { beatable, methods } = await dataOf(api.POST('/v1/analysis/exposure', { body }));
  // Where the rules themselves lose, every other method owes most of its gain to that.
  return beatable ? `${beatenText(methods.find(({ method }) => method === 'rules') ?? methods[0])}.` : '';
}
