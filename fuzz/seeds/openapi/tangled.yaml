openapi: 3.1.0
servers: [{url: "https://{host}/v1", variables: {host: {default: api.example}}}]
paths:
  /a/{id}:
    parameters: [{$ref: "#/components/parameters/I"}]
    post:
      operationId: getA
      requestBody: {$ref: "#/components/requestBodies/B"}
  /b: {$ref: "#/paths/~1a~1{id}"}
components:
  parameters:
    I: &i {name: id, in: path, schema: {$ref: "#/components/schemas/B"}}
    J: *i
  requestBodies:
    B: {content: {application/json: {schema: {$ref: "#/components/schemas/A"}}}}
  schemas:
    A: {allOf: [{$ref: "#/components/schemas/B"}], properties: {a: {$ref: "#/components/schemas/A"}}}
    B: {oneOf: [{type: string, nullable: true}, {items: {$ref: "#/components/schemas/A"}}]}
