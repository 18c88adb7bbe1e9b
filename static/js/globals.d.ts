// What the vendored scripts put on `window`.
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

// What some browsers have, and TypeScript's own declarations for pages lack.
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

// What the host puts before the service worker's script.
declare const RELEASE: { name: string; files: string[] };
