old:
  code: 1
  output: ""
  reports:
    - |-
      {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "runs": [
          {
            "results": [
              {
                "level": "error",
                "locations": [
                  {
                    "physicalLocation": {
                      "artifactLocation": {
                        "uri": "file:///sluice/work/src/a.py"
                      },
                      "region": {
                        "endColumn": 24,
                        "endLine": 3,
                        "startColumn": 17,
                        "startLine": 3
                      }
                    }
                  }
                ],
                "message": {
                  "text": "Undefined name `ancient`"
                },
                "ruleId": "F821"
              }
            ],
            "tool": {
              "driver": {
                "informationUri": "https://github.com/astral-sh/ruff",
                "name": "ruff",
                "rules": [
                  {
                    "fullDescription": {
                      "text": "## What it does\nChecks for uses of undefined names.\n\n## Why is this bad?\nAn undefined name is likely to raise `NameError` at runtime.\n\n## Example\n```python\ndef double():\n    return n * 2  # raises `NameError` if `n` is undefined when `double` is called\n```\n\nUse instead:\n```python\ndef double(n):\n    return n * 2\n```\n\n## Options\n- [`target-version`]: Can be used to configure which symbols Ruff will understand\n  as being available in the `builtins` namespace.\n\n## References\n- [Python documentation: Naming and binding](https://docs.python.org/3/reference/executionmodel.html#naming-and-binding)\n"
                    },
                    "help": {
                      "text": "Undefined name `{name}`. {tip}"
                    },
                    "helpUri": "https://docs.astral.sh/ruff/rules/undefined-name",
                    "id": "F821",
                    "properties": {
                      "id": "F821",
                      "kind": "Pyflakes",
                      "name": "undefined-name",
                      "problem.severity": "error"
                    },
                    "shortDescription": {
                      "text": "Undefined name `{name}`. {tip}"
                    }
                  }
                ],
                "version": "0.16.9"
              }
            }
          }
        ],
        "version": "2.1.0"
      }
moved:
  code: 1
  output: ""
  reports:
    - |-
      {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "runs": [
          {
            "results": [
              {
                "level": "error",
                "locations": [
                  {
                    "physicalLocation": {
                      "artifactLocation": {
                        "uri": "file:///sluice/work/src/a.py"
                      },
                      "region": {
                        "endColumn": 24,
                        "endLine": 5,
                        "startColumn": 17,
                        "startLine": 5
                      }
                    }
                  }
                ],
                "message": {
                  "text": "Undefined name `ancient`"
                },
                "ruleId": "F821"
              }
            ],
            "tool": {
              "driver": {
                "informationUri": "https://github.com/astral-sh/ruff",
                "name": "ruff",
                "rules": [
                  {
                    "fullDescription": {
                      "text": "## What it does\nChecks for uses of undefined names.\n\n## Why is this bad?\nAn undefined name is likely to raise `NameError` at runtime.\n\n## Example\n```python\ndef double():\n    return n * 2  # raises `NameError` if `n` is undefined when `double` is called\n```\n\nUse instead:\n```python\ndef double(n):\n    return n * 2\n```\n\n## Options\n- [`target-version`]: Can be used to configure which symbols Ruff will understand\n  as being available in the `builtins` namespace.\n\n## References\n- [Python documentation: Naming and binding](https://docs.python.org/3/reference/executionmodel.html#naming-and-binding)\n"
                    },
                    "help": {
                      "text": "Undefined name `{name}`. {tip}"
                    },
                    "helpUri": "https://docs.astral.sh/ruff/rules/undefined-name",
                    "id": "F821",
                    "properties": {
                      "id": "F821",
                      "kind": "Pyflakes",
                      "name": "undefined-name",
                      "problem.severity": "error"
                    },
                    "shortDescription": {
                      "text": "Undefined name `{name}`. {tip}"
                    }
                  }
                ],
                "version": "0.16.9"
              }
            }
          }
        ],
        "version": "2.1.0"
      }
more:
  code: 1
  output: ""
  reports:
    - |-
      {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "runs": [
          {
            "results": [
              {
                "level": "error",
                "locations": [
                  {
                    "physicalLocation": {
                      "artifactLocation": {
                        "uri": "file:///sluice/work/src/a.py"
                      },
                      "region": {
                        "endColumn": 20,
                        "endLine": 2,
                        "startColumn": 15,
                        "startLine": 2
                      }
                    }
                  }
                ],
                "message": {
                  "text": "Undefined name `fresh`"
                },
                "ruleId": "F821"
              },
              {
                "level": "error",
                "locations": [
                  {
                    "physicalLocation": {
                      "artifactLocation": {
                        "uri": "file:///sluice/work/src/a.py"
                      },
                      "region": {
                        "endColumn": 24,
                        "endLine": 4,
                        "startColumn": 17,
                        "startLine": 4
                      }
                    }
                  }
                ],
                "message": {
                  "text": "Undefined name `ancient`"
                },
                "ruleId": "F821"
              }
            ],
            "tool": {
              "driver": {
                "informationUri": "https://github.com/astral-sh/ruff",
                "name": "ruff",
                "rules": [
                  {
                    "fullDescription": {
                      "text": "## What it does\nChecks for uses of undefined names.\n\n## Why is this bad?\nAn undefined name is likely to raise `NameError` at runtime.\n\n## Example\n```python\ndef double():\n    return n * 2  # raises `NameError` if `n` is undefined when `double` is called\n```\n\nUse instead:\n```python\ndef double(n):\n    return n * 2\n```\n\n## Options\n- [`target-version`]: Can be used to configure which symbols Ruff will understand\n  as being available in the `builtins` namespace.\n\n## References\n- [Python documentation: Naming and binding](https://docs.python.org/3/reference/executionmodel.html#naming-and-binding)\n"
                    },
                    "help": {
                      "text": "Undefined name `{name}`. {tip}"
                    },
                    "helpUri": "https://docs.astral.sh/ruff/rules/undefined-name",
                    "id": "F821",
                    "properties": {
                      "id": "F821",
                      "kind": "Pyflakes",
                      "name": "undefined-name",
                      "problem.severity": "error"
                    },
                    "shortDescription": {
                      "text": "Undefined name `{name}`. {tip}"
                    }
                  }
                ],
                "version": "0.16.9"
              }
            }
          }
        ],
        "version": "2.1.0"
      }
