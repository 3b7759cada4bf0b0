/** Any value. As a constraint, it keeps `role: "user"` from widening to a string that no SDK accepts. */
type Literal = "" | (string & {}) | number | boolean | null | undefined | object | {
    [field: string]: Literal;
};
/** The request type that a context's `call` names, or else any object. */
export type BodyFor<Request> = unknown extends Request ? object | {
    [field: string]: Literal;
} : Request;
type ItemOf<List> = [Extract<List, readonly unknown[]>] extends [never] ? unknown : Extract<List, readonly unknown[]>[number];
/** The type of a body's messages, in whichever field its format keeps them. */
export type MessageOf<Body> = ItemOf<Body[keyof Body & ("messages" | "input" | "contents" | "prompt")]>;
export {};
