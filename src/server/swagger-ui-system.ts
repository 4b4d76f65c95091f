// The parts of Swagger UI that our plugins use. A plugin's source is sent to the browser, so it can import only types.

export interface Credential {
  name: string;
  schema: unknown;
  value?: string;
}

/** The fields of replies that later calls need. */
export interface Made {
  id?: string;
  name?: string;
  code?: string;
  token?: string;
  playerId?: string;
  sessionId?: string;
  round?: { id: string } | null;
  data?: Made[];
}

export interface Reply {
  ok?: boolean;
  obj?: Made;
}

/** One of Swagger UI's immutable maps or lists. */
export interface Tree {
  getIn(path: string[]): unknown;
  updateIn(path: string[], change: (part?: Tree) => Tree | undefined): Tree;
  map(change: (item: Tree, key: string) => unknown): Tree;
  keySeq(): Iterable<string>;
  find(matches: (item: Tree) => boolean): Tree | undefined;
}

export type Component<Props> = (props: Props) => unknown;
export type Action<Args extends unknown[]> = (...args: Args) => unknown;

export interface System {
  /** The system as it is now, with every plugin's wrappers. */
  getSystem(): System;
  React: { createElement(type: unknown, props: object | null, ...children: unknown[]): unknown };
  Im: { fromJS(value: unknown): unknown };
  authActions: { authorize(credentials: Record<string, Credential>): void };
  layoutActions: { show(key: string[], shown: boolean): void };
  oas3Actions: { setRequestBodyValue(body: { value: string; pathMethod: string[] }): void };
  oas3Selectors: { requestBodyValue(...route: string[]): unknown };
  specActions: {
    changeParam(route: string[], name: string, place: string, value: string): void;
    changeParamByIdentity(route: string[], parameter: Tree, value: string): void;
  };
  specSelectors: {
    specJson(): Tree;
    specJsonWithResolvedSubtrees(): Tree;
    requestFor(path: string, method: string): Tree | undefined;
  };
}
