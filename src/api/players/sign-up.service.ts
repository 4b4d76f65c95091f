import { Injectable } from '@nestjs/common';
import { arePlayChips, type Chips, chipsOf, fieldsOf, PLAY_CHIPS } from '../../core/books/chips.js';
import { type Caller, namedKeyOf } from '../../core/identity/caller.js';
import { requireScope } from '../../core/identity/scopes.js';
import { Problem } from '../../core/problems/problem.js';
import { Settings } from '../../runtime/settings.js';
import { newId } from '../../store/database/ids.js';
import { writing } from '../../store/writes/change.js';
import { CommandRunner, type Decision, type Outcome } from '../../store/writes/command-runner.js';
import type { CommandRequest } from '../../store/writes/idempotency.js';
import { logEntry } from '../../store/writes/operator-log.js';
import { RateLimits } from '../access/rate-limits.js';
import { CurrenciesService } from '../currencies/currencies.service.js';
import { WalletsService } from '../wallets/wallets.service.js';
import { newToken } from './new-token.js';
import { PLAY_CHIPS_GRANT } from './player-of.js';
import type { CreatePlayerDto, NewPlayerDto } from './players.dto.js';
import { PlayersService } from './players.service.js';
import { PlayersStore } from './players.store.js';
import { TokensService } from './tokens.service.js';

/** The first release ignored keys here, so an operator may already use the same ones for transfers. */
const KEY_SPACE = 'operator:players';

const STAFF_FIELDS = ['externalId', 'sandbox', 'currency', 'brand', 'walletId'] as const;

/** `staff` is null for a sign-up. */
function creation(
  { name, externalId, brand, walletId }: CreatePlayerDto,
  chips: Chips,
  staff: Caller | null,
  now: number,
): Decision<NewPlayerDto> {
  const id = newId();
  const token = newToken(id, namedKeyOf(staff), now);
  const balance = arePlayChips(chips) ? PLAY_CHIPS_GRANT : 0;
  const fields = { ...fieldsOf(chips), brand: brand ?? null, walletId: walletId ?? null };
  const change = writing(
    { kind: 'create-player', id, name, externalId, brand },
    { kind: 'create-account', id, playerId: id, chips, walletId },
    token.write,
  );
  if (balance > 0) change.writes.push({ kind: 'move-chips', accountId: id, type: 'grant', amount: balance });
  const { id: tokenId, expiresAt } = token.shown;
  const after = { ...fields, tokenId, ...(expiresAt && { expiresAt }) };
  if (staff) change.writes.push(logEntry('player-created', id, { details: fields, after }));
  return {
    change,
    keep: () => id,
    finish: () => ({
      id,
      name,
      externalId: externalId ?? null,
      ...fields,
      balance,
      createdAt: new Date(now).toISOString(),
      openStakes: 0,
      restrictions: [],
      erasedAt: null,
      token: token.shown.token,
    }),
  };
}

/** Makes players. */
@Injectable()
export class SignUpService {
  constructor(
    private readonly store: PlayersStore,
    private readonly players: PlayersService,
    private readonly tokens: TokensService,
    private readonly currencies: CurrenciesService,
    private readonly wallets: WalletsService,
    private readonly commands: CommandRunner,
    private readonly limits: RateLimits,
    private readonly settings: Settings,
  ) {}

  /** A repeat gives a further token, since the first is stored only as a hash. */
  create(request: CommandRequest, dto: CreatePlayerDto): Promise<Outcome<NewPlayerDto>> {
    const { externalId } = dto;
    return this.commands.run({
      request,
      dto,
      keySpace: KEY_SPACE,
      decide: async ({ now }) => {
        await this.currencies.check(dto);
        await this.wallets.check(dto);
        if (externalId && (await this.store.hasExternalId(externalId)))
          throw new Problem(
            'already-exists',
            'A player has that externalId. GET /v1/players?externalId=… finds it.',
          );
        return creation(dto, chipsOf(dto), request.caller, now);
      },
      replay: async ({ reply }) => {
        const id = reply as string;
        const further = await this.tokens.create({ ...request, key: undefined }, id, {
          keepOthers: true,
          reason: dto.reason,
        });
        return { ...(await this.players.get(request.caller, id)), token: further.reply.token };
      },
    });
  }

  /** `address` is where the request came from. */
  signUp(caller: Caller | null, address: string, dto: CreatePlayerDto): Promise<Outcome<NewPlayerDto>> {
    const staffOnly = STAFF_FIELDS.some((field) => dto[field] !== undefined);
    // A back end whose key lacks the scope must not be handed a sandbox player in place of a live one.
    if (caller?.role === 'staff' && (caller.named || staffOnly || !this.settings.openSignup))
      requireScope(caller, 'accounts');
    if (!this.settings.openSignup)
      throw new Problem(
        caller ? 'forbidden' : 'unauthorized',
        'Sign-up is closed here. Only staff create players, unless the operator sets OPEN_SIGNUP=true.',
      );
    if (staffOnly)
      throw new Problem('forbidden', `Only staff may set ${STAFF_FIELDS.join(', ')}. Send just a name.`);
    this.limits.countSignUp(address);
    return this.commands.run({ decide: ({ now }) => creation(dto, PLAY_CHIPS, null, now) });
  }
}
