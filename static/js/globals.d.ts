// The vendored htmx puts this on `window`.
declare const htmx: {
  ajax(verb: string, path: string, context?: object): Promise<void>;
  process(element: Element): void;
  registerExtension(
    name: string,
    hooks: { init(api: { morph(target: Element, fragment: DocumentFragment, inner: boolean): void }): void },
  ): void;
  swap(context: object): Promise<void>;
  trigger(element: Element | string, name: string, detail?: object): boolean;
};

// Some browsers have these, but TypeScript's declarations for pages lack them.
interface Navigator {
  audioSession?: { type: string };
}
interface InstallPrompt extends Event {
  prompt(): Promise<unknown>;
}
interface ServiceWorkerScope {
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(
    name: string,
    listener: (event: {
      data: string;
      request: Request;
      respondWith(reply: Promise<Response>): void;
      waitUntil(work: Promise<unknown>): void;
    }) => void,
  ): void;
}

// The host defines this ahead of the service worker's script.
declare const RELEASE: { name: string; files: string[] };
