import type { INestApplication } from '@nestjs/common';
import { DocumentBuilder, type OpenAPIObject, SwaggerModule } from '@nestjs/swagger';
import { CALL_OPERATION } from '../api/wallets/call-operation.js';
import { DELIVERY_OPERATION } from '../api/webhooks/delivery-operation.js';
import { packageVersion } from '../runtime/package-files.js';
import { credentialsPlugin } from './swagger-ui-credentials.js';
import { fieldsPlugin } from './swagger-ui-fields.js';
import { pagePlugin } from './swagger-ui-page.js';
import { prepareWrite } from './swagger-ui-writes.js';

const INTRODUCTION = `Blackjack for any front end, with a hand history that anyone can verify.

## Your first hand

Every example works as it stands: open the route and press **Execute**. At \`/docs\`, each token and id is
carried into the next calls for you.

1. **Sign up** with [POST /v1/players](#/Players/createPlayer). You get 100,000 play chips and a \`token\`,
   which authorises the calls that follow. This page keeps it until the tab is closed, so copy it to come back later.
   The bar at the foot of the page says who is calling, and offers your other players.
2. **Open a session** with [POST /v1/sessions](#/Play/openSession). The next routes take its \`id\`.
3. **Bet** with [POST /v1/sessions/{id}/bets](#/Play/placeBets). Your cards are in \`round.seats[0].hands\`.
4. **Act** with [POST /v1/sessions/{id}/actions](#/Play/takeAction), choosing from \`legalActions\`, until
   \`round.phase\` is \`settled\`. \`balance\` then includes your payout. A blackjack can settle with no action at all.

## As an operator

Press **Authorize** and paste \`OPERATOR_KEY\` under *bearer*.
[Create a live player](#/Players/createPlayer), [deposit](#/Ledger/createTransfer),
[set limits](#/Restrictions%20and%20limits/setLimits), and [launch it](#/Tokens%20and%20launches/createLaunch).
Your key stays in use when you [redeem the code](#/Tokens%20and%20launches/redeemLaunch), until you press **Play as**.

## Good to know

- Chips are whole numbers, and times are ISO 8601 in UTC.
- Errors are RFC 9457 problems with a stable \`code\`. A 4xx changes nothing.
- After a 503 or a lost connection, repeat the request with the same \`Idempotency-Key\`. At \`/docs\`
  leave the key as \`automatic\` and press **Execute** again: the same URL and body keep their key, in that tab, until
  they succeed. Any other request gets a fresh one. The page says when a reply is that of an earlier attempt.`;

const STYLES = `
.swagger-ui .topbar { display: none }
.swagger-ui .responses-inner { overflow-x: auto }
.swagger-ui .replayed { padding: 10px; border: 2px solid #b45309; background: #fffbeb; font-weight: bold }
.swagger-ui .kept-player { overflow-wrap: anywhere }
.swagger-ui .caller { position: fixed; inset: auto 0 0; z-index: 10; display: flex; flex-wrap: wrap; align-items: center; gap: 6px 10px; max-height: 100px; overflow: auto; overflow-wrap: anywhere; padding: 8px 20px; border-top: 1px solid #3b4151; background: #fff }
html:has(.caller) { padding-bottom: 100px; scroll-padding-bottom: 100px }`;

const TAGS = {
  Players: 'Accounts.',
  Play: 'Sessions, bets and actions.',
  'Seats and streams': 'Shared tables, and live updates for any session.',
  Tables: 'Rules and limits.',
  Tournaments: 'The same chips and rounds for all, and the most chips win.',
  Rounds: 'The hand history, its export and its verification.',
  Ledger: 'Every movement of chips.',
  Odds: 'Exact house edges, strategy and advice.',
  'Tokens and launches': 'Signing players in and out.',
  'Restrictions and limits': 'Protecting players.',
  'Staff keys': 'Named keys, each with the scopes that its job needs.',
  Reports: 'For auditors.',
  Journal: 'One numbered list of all that happened, and the signed tree over it.',
  Wallets: "Your own wallet, which holds your players' money.",
  Webhooks: 'The journal, pushed to your back end.',
  Operations: 'The operator log, probes and metrics.',
};

export function buildDocument(app: INestApplication): OpenAPIObject {
  const builder = new DocumentBuilder()
    .setOpenAPIVersion('3.1.0')
    .setTitle('Blackjack service')
    .setVersion(packageVersion())
    .setDescription(INTRODUCTION)
    .addServer('/')
    .addSecurity('bearer', {
      type: 'http',
      scheme: 'bearer',
      description: "A player's token, or the auditor's or operator's key.",
    })
    .addSecurity('ticket', {
      type: 'apiKey',
      in: 'query',
      name: 'ticket',
      description: 'Only for an event stream.',
    });
  for (const [name, description] of Object.entries(TAGS)) builder.addTag(name, description);
  const document = SwaggerModule.createDocument(app, builder.build());
  return { ...document, webhooks: { 'journal.entries': DELIVERY_OPERATION, wallet: CALL_OPERATION } };
}

export function serveDocs(app: INestApplication): void {
  SwaggerModule.setup('docs', app, () => buildDocument(app), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Blackjack service API',
    customCss: STYLES,
    swaggerOptions: {
      tryItOutEnabled: true,
      validatorUrl: null,
      plugins: [credentialsPlugin, fieldsPlugin, pagePlugin],
      requestInterceptor: prepareWrite,
    },
  });
}
