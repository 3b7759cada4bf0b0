/** Tells a listener of an event. A listener's fault must not fail work that is already done. */
export declare function notify<Event>(listener: ((event: Event) => unknown) | undefined, event: Event): void;
