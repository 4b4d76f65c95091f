import { CurrenciesService } from '../../api/currencies/currencies.service.js';
import { jsonWithBigints } from '../../api/reports/json-with-bigints.js';
import { ReconciliationService } from '../../api/reports/reconciliation.service.js';
import type { Settings } from '../../runtime/settings.js';
import { SetupError } from '../../runtime/setup-error.js';
import { offlineApp } from '../../server/offline-app.js';
import type { Database } from '../../store/database/database.js';

const END_OF_TIME = new Date('9999-12-31');

export async function compareBooks(
  settings: Settings,
  sides: Database[],
  tell: (news: string) => void,
): Promise<void> {
  const apps = await Promise.all(sides.map((database) => offlineApp(settings, database)));
  for (const chips of await apps[0].get(CurrenciesService).allChips()) {
    const [before, after] = await Promise.all(
      // Nothing is writing to either side, so the books need no closing.
      apps.map((app) => app.get(ReconciliationService).report({ to: END_OF_TIME, chips })),
    );
    if (jsonWithBigints(before) !== jsonWithBigints(after)) {
      throw new SetupError(
        `The ${chips} books differ after the copy. Drop the target and keep using the folder.`,
      );
    }
    const state = after.ok ? '' : `, and both have ${after.faultCount} faults`;
    tell(`The ${chips} books reconcile alike on both sides${state}: digest ${after.digest}`);
  }
}
