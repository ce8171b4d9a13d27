old:
  code: 1
  output: |
    F.                                                                       [100%]
    =================================== FAILURES ===================================
    ____________________________ TestSums.test_ancient _____________________________

    self = <test_a.TestSums testMethod=test_ancient>

        def test_ancient(self):
    >       self.assertEqual(1 + 1, 3)
    E       AssertionError: 2 != 3

    test_a.py:8: AssertionError
    ================================ tests coverage ================================
    _______________ coverage: platform linux, python 3.12.15-final-0 _______________

    Name        Stmts   Miss  Cover
    -------------------------------
    test_a.py       6      0   100%
    -------------------------------
    TOTAL           6      0   100%
    =========================== short test summary info ============================
    FAILED test_a.py::TestSums::test_ancient - AssertionError: 2 != 3
    1 failed, 1 passed in 0.02s
  reports: []
moved:
  code: 1
  output: |
    F.s.                                                                     [100%]
    =================================== FAILURES ===================================
    ____________________________ TestSums.test_ancient _____________________________

    self = <test_a.TestSums testMethod=test_ancient>

        def test_ancient(self):
    >       self.assertEqual(1 + 1, 3)
    E       AssertionError: 2 != 3

    test_a.py:15: AssertionError
    ================================ tests coverage ================================
    _______________ coverage: platform linux, python 3.12.15-final-0 _______________

    Name        Stmts   Miss  Cover
    -------------------------------
    test_a.py      11      1    91%
    -------------------------------
    TOTAL          11      1    91%
    =========================== short test summary info ============================
    FAILED test_a.py::TestSums::test_ancient - AssertionError: 2 != 3
    1 failed, 2 passed, 1 skipped in 0.03s
  reports: []
more:
  code: 1
  output: |
    FF.                                                                      [100%]
    =================================== FAILURES ===================================
    ____________________________ TestSums.test_ancient _____________________________

    self = <test_a.TestSums testMethod=test_ancient>

        def test_ancient(self):
    >       self.assertEqual(1 + 1, 3)
    E       AssertionError: 2 != 3

    test_a.py:11: AssertionError
    _____________________________ TestSums.test_fresh ______________________________

    self = <test_a.TestSums testMethod=test_fresh>

        def test_fresh(self):
    >       self.assertEqual(1 + 1, 3)
    E       AssertionError: 2 != 3

    test_a.py:5: AssertionError
    ================================ tests coverage ================================
    _______________ coverage: platform linux, python 3.12.15-final-0 _______________

    Name        Stmts   Miss  Cover
    -------------------------------
    test_a.py       8      0   100%
    -------------------------------
    TOTAL           8      0   100%
    =========================== short test summary info ============================
    FAILED test_a.py::TestSums::test_ancient - AssertionError: 2 != 3
    FAILED test_a.py::TestSums::test_fresh - AssertionError: 2 != 3
    2 failed, 1 passed in 0.02s
  reports: []
broken:
  code: 2
  output: |
    
    ==================================== ERRORS ====================================
    __________________________ ERROR collecting test_a.py __________________________
    ImportError while importing test module '/sluice/work/test_a.py'.
    Hint: make sure your test modules/packages have valid Python names.
    Traceback:
    ../usr/lib/python3.12/importlib/__init__.py:90: in import_module
        return _bootstrap._gcd_import(name[level:], package, level)
               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    test_a.py:1: in <module>
        import helpr
    E   ModuleNotFoundError: No module named 'helpr'
    =========================== short test summary info ============================
    ERROR test_a.py
    !!!!!!!!!!!!!!!!!!!! Interrupted: 1 error during collection !!!!!!!!!!!!!!!!!!!!
    1 error in 0.09s
  reports: []
empty:
  code: 5
  output: |
    /usr/lib/python3.12/site-packages/coverage/control.py:967: CoverageWarning: No data was collected. (no-data-collected); see https://coverage.readthedocs.io/en/7.16.2/messages.html#warning-no-data-collected
      self._warn("No data was collected.", slug="no-data-collected")
    /usr/lib/python3.12/site-packages/pytest_cov/plugin.py:366: CovReportWarning: Failed to generate report: No data to report.

      warnings.warn(CovReportWarning(message), stacklevel=1)

    WARNING: Failed to generate report: No data to report.


    no tests ran in 0.01s
  reports: []
