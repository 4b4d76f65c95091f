import { NoAnswerError } from '../../../src/api/outbound/courier.js';
import { describeCall } from './trace.js';

/** In time, only just in time, and too late. */
const DELAYS_MS = [
  [1000, 2500],
  [2500, 2999],
  [3000, 9000],
];
const BAD_ANSWERS = [
  [500, '{"balance":5}'],
  [302, '{"balance":5}'],
  [200, '<html>'],
  [200, '{"balance":"5"}'],
  [200, '{"balance":0.5}'],
  [200, null],
  [402, '{}'],
];

/** A replica's `Courier`: the network between it and the model wallet. */
export function walletLink(run, replica) {
  const { dice, scheduler, wallet, witness } = run;

  function arrive(call) {
    witness.arriving(call);
    const [status, body] = wallet.answer(call);
    run.note('wallet', `${describeCall(call)}: ${status} ${JSON.stringify(body)}`);
    return [status, JSON.stringify(body)];
  }

  function post(call, waitMs, resolve, reject) {
    const what = describeCall(call);
    const strikes = (fault) => run.strikes(fault, replica, what);
    const timer = setTimeout(() => reject(new NoAnswerError('no answer in time')), waitMs);
    const endsAt = scheduler.now + waitMs;
    const end = (ms, how) => {
      if (scheduler.now + ms >= endsAt) return;
      scheduler.cancel(timer);
      scheduler.after(ms, how, replica);
    };
    const lose = () => dice.chance(0.7) && end(run.lag(), () => reject(new Error('connection reset')));
    const lateness = () => {
      const ms = dice.between(...dice.pick(DELAYS_MS));
      run.meddle(replica, Math.min(ms, waitMs));
      return ms;
    };
    const answer = ([status, text], ms, confirms = false) =>
      end(ms, () => {
        if (confirms) witness.confirmed(call);
        run.note(replica, `hears ${status} ${text} to ${what}`);
        resolve({ status, body: text && Buffer.from(text) });
      });

    if (strikes(`crash during a ${call.type}`)) scheduler.after(dice.between(0, 20), () => replica.crash());
    if (strikes(`lost ${call.type}`)) return lose();
    if (strikes(`repeated ${call.type}`)) scheduler.after(dice.between(0, 6000), () => arrive(call));
    if (call.type === 'debit' && strikes('debit that the wallet forbids')) wallet.refused.set(call.id, 403);

    scheduler.after(strikes(`late ${call.type}`) ? lateness() : dice.between(1, 20), () => {
      if (strikes(`bad answer to a ${call.type}`)) {
        if (dice.chance(0.5)) arrive(call);
        return answer(dice.pick(BAD_ANSWERS), run.lag());
      }
      const given = arrive(call);
      if (strikes(`lost reply to a ${call.type}`)) return lose();
      const ms = strikes(`late reply to a ${call.type}`) ? lateness() : run.lag();
      answer(given, ms, given[0] === 200);
    });
  }

  return {
    post: (url, { id, body }, waitMs) =>
      new Promise((resolve, reject) => {
        if (replica.dead) return;
        const call = JSON.parse(body);
        run.note(replica, `sends ${describeCall(call)}`);
        witness.sent(url, id, body);
        post(call, waitMs, resolve, reject);
      }),
  };
}
