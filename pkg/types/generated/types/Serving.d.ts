import type { Vendor } from "./Vendor.js";
import type { WindowSource } from "./WindowSource.js";
/**
 * The model that serves a request, with its own limits.
 */
export type Serving = {
    /**
     * The entry of `models` whose callbacks reach it.
     */
    index: number;
    /**
     * Its id.
     */
    id: string;
    /**
     * Who made it.
     */
    vendor: Vendor;
    /**
     * Input and output together.
     */
    contextWindow: number;
    /**
     * Where that figure came from.
     */
    source: WindowSource;
};
