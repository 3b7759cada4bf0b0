/// <reference types="vite/client" />

/** Chrome's on-device summariser. Other browsers lack it. */
declare var Summarizer:
  | {
      availability(options: object): Promise<"unavailable" | "downloadable" | "downloading" | "available">;
      create(options: object): Promise<{ summarize(text: string, options: { signal: AbortSignal }): Promise<string> }>;
    }
  | undefined;
