"use client";
import { run } from "../programs.js";

globalThis.run = run;

export default () => null;
