import { type Prepared } from "./prepare.js";
export interface Sent<Body, Response> extends Prepared<Body> {
    /** What the model's `call` returned. A stream has not been read from. */
    response: Response;
    /** The id of the model that answered. */
    model: string;
}
