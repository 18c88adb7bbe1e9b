// What the vendored scripts put on `window`.
declare const htmx: {
  ajax(verb: string, path: string, context?: object): Promise<void>;
  process(element: Element): void;
  swap(context: object): Promise<void>;
  trigger(element: Element | string, name: string, detail?: object): boolean;
};
