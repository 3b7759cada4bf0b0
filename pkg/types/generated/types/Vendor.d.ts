/**
 * Who made a model, and so whose tokenizer and signatures it uses.
 */
export type Vendor = "anthropic" | "openai" | "google" | "mistral" | "deepseek" | "other";
