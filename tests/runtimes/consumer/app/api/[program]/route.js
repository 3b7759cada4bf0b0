import { run } from "../../../programs.js";

export const GET = async (_, { params }) => Response.json(await run((await params).program));
