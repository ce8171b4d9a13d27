old:
  code: 1
  output: |-
    [
      {
        "cell": null,
        "code": "F821",
        "end_location": {
          "column": 24,
          "row": 3
        },
        "filename": "/sluice/work/src/a.py",
        "fix": null,
        "location": {
          "column": 17,
          "row": 3
        },
        "message": "Undefined name `ancient`",
        "name": "undefined-name",
        "noqa_row": 3,
        "severity": "error",
        "url": "https://docs.astral.sh/ruff/rules/undefined-name"
      }
    ]
  reports: []
moved:
  code: 1
  output: |-
    [
      {
        "cell": null,
        "code": "F821",
        "end_location": {
          "column": 24,
          "row": 5
        },
        "filename": "/sluice/work/src/a.py",
        "fix": null,
        "location": {
          "column": 17,
          "row": 5
        },
        "message": "Undefined name `ancient`",
        "name": "undefined-name",
        "noqa_row": 5,
        "severity": "error",
        "url": "https://docs.astral.sh/ruff/rules/undefined-name"
      }
    ]
  reports: []
more:
  code: 1
  output: |-
    [
      {
        "cell": null,
        "code": "F821",
        "end_location": {
          "column": 20,
          "row": 2
        },
        "filename": "/sluice/work/src/a.py",
        "fix": null,
        "location": {
          "column": 15,
          "row": 2
        },
        "message": "Undefined name `fresh`",
        "name": "undefined-name",
        "noqa_row": 2,
        "severity": "error",
        "url": "https://docs.astral.sh/ruff/rules/undefined-name"
      },
      {
        "cell": null,
        "code": "F821",
        "end_location": {
          "column": 24,
          "row": 4
        },
        "filename": "/sluice/work/src/a.py",
        "fix": null,
        "location": {
          "column": 17,
          "row": 4
        },
        "message": "Undefined name `ancient`",
        "name": "undefined-name",
        "noqa_row": 4,
        "severity": "error",
        "url": "https://docs.astral.sh/ruff/rules/undefined-name"
      }
    ]
  reports: []
