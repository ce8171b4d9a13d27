old:
  code: 1
  output: |+
    {
      "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
      "version": "2.1.0",
      "runs": [
        {
          "tool": {
            "driver": {
              "name": "Biome",
              "informationUri": "https://biomejs.dev",
              "rules": [
                {
                  "id": "lint/correctness/noUndeclaredVariables",
                  "shortDescription": {
                    "text": "Prevents the usage of variables that haven't been declared inside the document."
                  },
                  "helpUri": "https://biomejs.dev/linter/rules/no-undeclared-variables"
                }
              ]
            }
          },
          "results": [
            {
              "ruleId": "lint/correctness/noUndeclaredVariables",
              "level": "error",
              "message": {
                "text": "The ancient variable is undeclared."
              },
              "locations": [
                {
                  "physicalLocation": {
                    "artifactLocation": {
                      "uri": "/sluice/work/src/a.js"
                    },
                    "region": {
                      "startLine": 3,
                      "startColumn": 30,
                      "endLine": 3,
                      "endColumn": 37
                    }
                  }
                }
              ]
            }
          ]
        }
      ]
    }
    lint ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━

      × Some errors were emitted while running checks.
      

  reports: []
moved:
  code: 1
  output: |+
    {
      "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
      "version": "2.1.0",
      "runs": [
        {
          "tool": {
            "driver": {
              "name": "Biome",
              "informationUri": "https://biomejs.dev",
              "rules": [
                {
                  "id": "lint/correctness/noUndeclaredVariables",
                  "shortDescription": {
                    "text": "Prevents the usage of variables that haven't been declared inside the document."
                  },
                  "helpUri": "https://biomejs.dev/linter/rules/no-undeclared-variables"
                }
              ]
            }
          },
          "results": [
            {
              "ruleId": "lint/correctness/noUndeclaredVariables",
              "level": "error",
              "message": {
                "text": "The ancient variable is undeclared."
              },
              "locations": [
                {
                  "physicalLocation": {
                    "artifactLocation": {
                      "uri": "/sluice/work/src/a.js"
                    },
                    "region": {
                      "startLine": 5,
                      "startColumn": 30,
                      "endLine": 5,
                      "endColumn": 37
                    }
                  }
                }
              ]
            }
          ]
        }
      ]
    }
    lint ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━

      × Some errors were emitted while running checks.
      

  reports: []
more:
  code: 1
  output: |+
    {
      "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
      "version": "2.1.0",
      "runs": [
        {
          "tool": {
            "driver": {
              "name": "Biome",
              "informationUri": "https://biomejs.dev",
              "rules": [
                {
                  "id": "lint/correctness/noUndeclaredVariables",
                  "shortDescription": {
                    "text": "Prevents the usage of variables that haven't been declared inside the document."
                  },
                  "helpUri": "https://biomejs.dev/linter/rules/no-undeclared-variables"
                }
              ]
            }
          },
          "results": [
            {
              "ruleId": "lint/correctness/noUndeclaredVariables",
              "level": "error",
              "message": {
                "text": "The fresh variable is undeclared."
              },
              "locations": [
                {
                  "physicalLocation": {
                    "artifactLocation": {
                      "uri": "/sluice/work/src/a.js"
                    },
                    "region": {
                      "startLine": 2,
                      "startColumn": 28,
                      "endLine": 2,
                      "endColumn": 33
                    }
                  }
                }
              ]
            },
            {
              "ruleId": "lint/correctness/noUndeclaredVariables",
              "level": "error",
              "message": {
                "text": "The ancient variable is undeclared."
              },
              "locations": [
                {
                  "physicalLocation": {
                    "artifactLocation": {
                      "uri": "/sluice/work/src/a.js"
                    },
                    "region": {
                      "startLine": 4,
                      "startColumn": 30,
                      "endLine": 4,
                      "endColumn": 37
                    }
                  }
                }
              ]
            }
          ]
        }
      ]
    }
    lint ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━

      × Some errors were emitted while running checks.
      

  reports: []
