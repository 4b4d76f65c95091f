import { useRef, useState } from 'preact/hooks';

export interface Task {
  busy: boolean;
  error: unknown;
  /** Does nothing while earlier work is under way, so a double click acts once. */
  run: (work: () => Promise<unknown>) => void;
}

export function useTask(): Task {
  const running = useRef(false);
  const [state, setState] = useState<Omit<Task, 'run'>>({ busy: false, error: null });
  const finish = (error: unknown): void => {
    running.current = false;
    setState({ busy: false, error });
  };
  const run: Task['run'] = (work) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true, error: null });
    work().then(() => finish(null), finish);
  };
  return { ...state, run };
}
