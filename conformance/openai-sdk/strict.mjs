// Reads an object of schemas, and writes what OpenAI's SDK makes of each, or why it refuses.
import { json } from "node:stream/consumers";
import { toStrictJsonSchema } from "openai/lib/transform";

function strict(schema) {
  try {
    return toStrictJsonSchema(schema);
  } catch (error) {
    return error.message;
  }
}

const schemas = Object.entries(await json(process.stdin));
console.log(JSON.stringify(Object.fromEntries(schemas.map(([name, schema]) => [name, strict(schema)]))));
