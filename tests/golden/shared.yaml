# Copies of built-in types, own shapes used twice, and a lookalike.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ferries.harbour.example.com
spec:
  group: harbour.example.com
  scope: Cluster
  names: {kind: Ferry, plural: ferries}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: A boat that crosses on a timetable.
          required: [spec]
          properties:
            spec:
              type: object
              required: [departure]
              properties:
                departure:
                  description: Where the crossing starts.
                  type: object
                  properties: &berth
                    pier: {type: string, description: The pier's name.}
                    depth: {type: number, minimum: 0}
                arrival:
                  description: Where the crossing ends.
                  type: object
                  properties: *berth
                crewSelector:
                  description: Picks the pods that sail it.
                  type: object
                  properties:
                    matchLabels: {type: object, additionalProperties: {type: string}}
                    matchExpressions:
                      type: array
                      items:
                        type: object
                        required: [key, operator]
                        properties:
                          key: {type: string}
                          operator: {type: string}
                          values: {type: array, items: {type: string}}
                flags:
                  type: array
                  items:
                    description: SignalFlag is a flag flown from the mast.
                    type: object
                    required: [name, value]
                    properties:
                      name: {type: string}
                      value: {type: string}
