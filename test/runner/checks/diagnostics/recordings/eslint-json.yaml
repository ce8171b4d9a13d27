old:
  code: 1
  output: |
    [{"filePath":"/sluice/work/src/a.js","messages":[{"ruleId":"no-undef","severity":2,"message":"'ancient' is not defined.","line":3,"column":30,"messageId":"undef","endLine":3,"endColumn":37}],"suppressedMessages":[],"errorCount":1,"fatalErrorCount":0,"warningCount":0,"fixableErrorCount":0,"fixableWarningCount":0,"source":"\nexport const sound_value = 1;\nexport const ancient_value = ancient;\n","usedDeprecatedRules":[]}]
  reports: []
moved:
  code: 1
  output: |
    [{"filePath":"/sluice/work/src/a.js","messages":[{"ruleId":"no-undef","severity":2,"message":"'ancient' is not defined.","line":5,"column":30,"messageId":"undef","endLine":5,"endColumn":37}],"suppressedMessages":[],"errorCount":1,"fatalErrorCount":0,"warningCount":0,"fixableErrorCount":0,"fixableWarningCount":0,"source":"\nexport const sound_value = 1;\nexport const handles_errors_value = 1;\nexport const later_value = 1;\nexport const ancient_value = ancient;\n","usedDeprecatedRules":[]}]
  reports: []
more:
  code: 1
  output: |
    [{"filePath":"/sluice/work/src/a.js","messages":[{"ruleId":"no-undef","severity":2,"message":"'fresh' is not defined.","line":2,"column":28,"messageId":"undef","endLine":2,"endColumn":33},{"ruleId":"no-undef","severity":2,"message":"'ancient' is not defined.","line":4,"column":30,"messageId":"undef","endLine":4,"endColumn":37}],"suppressedMessages":[],"errorCount":2,"fatalErrorCount":0,"warningCount":0,"fixableErrorCount":0,"fixableWarningCount":0,"source":"\nexport const fresh_value = fresh;\nexport const sound_value = 1;\nexport const ancient_value = ancient;\n","usedDeprecatedRules":[]}]
  reports: []
