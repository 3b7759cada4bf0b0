// Messages and blocks that are instances of the caller's own classes.
import { fieldNames } from "../usage.js";
import { type Fields, isFunction } from "./shape.js";

/** Whether a value is made of fields. Bytes, URLs and dates keep their content out of sight. */
export const hasFields = (value: unknown): value is Fields =>
  Object.prototype.toString.call(value) === "[object Object]";

/** What a client sends for an object: the result of its `toJSON`, its getters if it has no fields, or itself. */
export function opened(object: Fields): unknown {
  if (isFunction(object.toJSON)) return (object.toJSON as () => unknown)();
  for (const _ in object) return object;
  const getters = fieldNames(object).filter((name) => name !== "__proto__" && !isFunction(object[name]));
  return getters.length > 0 ? Object.fromEntries(getters.map((name) => [name, object[name]])) : object;
}

/** `value` with each object in it `opened`, so that a copy loses nothing. What is plain already is not copied. */
export function plain(value: unknown): unknown {
  const open = hasFields(value) ? opened(value) : value;
  if (!Array.isArray(open) && !hasFields(open)) return open;
  let result = open;
  for (const [key, field] of Object.entries(open)) {
    const inner = plain(field);
    if (inner !== field) result = Object.assign(Array.isArray(result) ? [] : {}, result, { [key]: inner });
  }
  return result;
}
