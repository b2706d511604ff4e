# OpenAPI 3: references, inheritance, recursion and choices.
openapi: 3.1.0
info: {title: Orchard, version: "1"}
components:
  schemas:
    com.example.orchard.v1.Tree:
      x-kubernetes-group-version-kind: [{group: orchard.example.com, version: v1, kind: Tree}]
      type: object
      properties:
        trunk:
          description: The first branch.
          allOf: [{$ref: "#/components/schemas/com.example.orchard.v1.Branch"}]
        age: {type: [integer, "null"], exclusiveMinimum: 0}
        yield: {oneOf: [{type: number}, {type: string}]}
    com.example.orchard.v1.Part:
      type: object
      required: [length]
      properties:
        length: {$ref: "#/components/schemas/com.example.orchard.v1.Length"}
    com.example.orchard.v1.Branch:
      allOf:
        - $ref: "#/components/schemas/com.example.orchard.v1.Part"
        - properties:
            forks: {type: array, items: {$ref: "#/components/schemas/com.example.orchard.v1.Branch"}}
    com.example.orchard.v1.Length: {type: integer, minimum: 1}
