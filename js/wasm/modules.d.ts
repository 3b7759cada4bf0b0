declare module "embedded:*" {
  const base64: string;
  export default base64;
}

declare module "embedded-image:*" {
  const image: import("./embedded.js").Image;
  export default image;
}

declare module "*.wasm" {
  const module: WebAssembly.Module;
  export default module;
}

declare module "glue:*" {
  export default function createGlue(): import("./engine.js").Glue;
}
