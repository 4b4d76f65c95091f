import {
  type BlackjackClient,
  type Session,
  type Sighting,
  type Table,
  type Verdict,
  Witness,
} from 'blackjack-service/client';
import { useEffect, useState } from 'preact/hooks';
import { Kept } from '../account/kept.js';
import * as hashes from '../sha256.js';

/** What this tab has found of the rounds that it bet on in a session. */
export interface Findings {
  verified: number;
  pending: number;
  latest: Verdict | null;
  firstFailure: Verdict | null;
}

export interface FairPlay {
  findings: Findings;
  bet: Witness['bet'];
  /** Checks without waiting for the page to draw the session. */
  check: (session: Session) => Promise<Findings>;
}

const NOTHING_YET: Findings = { verified: 0, pending: 0, latest: null, firstFailure: null };

function withVerdicts(findings: Findings, verdicts: Verdict[], open: Sighting[]): Findings {
  const newest = verdicts.at(-1);
  return {
    verified: findings.verified + verdicts.filter(({ status }) => status === 'verified').length,
    pending: open.filter(({ cards }) => cards).length,
    latest: newest && newest.number >= (findings.latest?.number ?? 0) ? newest : findings.latest,
    firstFailure: findings.firstFailure ?? verdicts.find(({ status }) => status === 'failed') ?? null,
  };
}

/** A shoe can outlast a reload, so what was seen of it is stored. */
function keptWitness(client: BlackjackClient, table: Table, sessionId: string): FairPlay {
  const kept = new Kept('sessionStorage', `blackjack.witness.${sessionId}`);
  const stored = JSON.parse(kept.get() ?? '{}') as { findings?: Findings; sightings?: Sighting[] };
  const witness = new Witness(client, table.rules, { sightings: stored.sightings, hashes });
  const keep = (): void =>
    kept.set(JSON.stringify({ findings: play.findings, sightings: witness.sightings }));
  const play: FairPlay = {
    findings: stored.findings ?? NOTHING_YET,
    bet: (...bet) => witness.bet(...bet).finally(keep),
    async check(session) {
      const verdicts = await witness.check(session);
      play.findings = withVerdicts(play.findings, verdicts, witness.sightings);
      keep();
      return play.findings;
    },
  };
  return play;
}

/** `idle` is false while a bet is under way, as the stream may bring its round before the witness knows of it. */
export function useFairPlay(
  client: BlackjackClient,
  table: Table,
  session: Session,
  idle: boolean,
): FairPlay {
  const [play] = useState(() => keptWitness(client, table, session.id));
  const [findings, setFindings] = useState(play.findings);
  useEffect(() => {
    // A check that cannot reach the service is made again at the next change.
    if (idle) play.check(session).then(setFindings, () => {});
  }, [session, idle]);
  return { ...play, findings };
}
