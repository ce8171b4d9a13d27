old:
  code: 1
  output: |
    ============================= test session starts ==============================
    platform linux -- Python 3.12.15, pytest-9.1.1, pluggy-1.7.0
    rootdir: /sluice/work
    plugins: cov-7.1.0
    collected 2 items

    test_a.py F.                                                             [100%]

    =================================== FAILURES ===================================
    ____________________________ TestSums.test_ancient _____________________________

    self = <test_a.TestSums testMethod=test_ancient>

        def test_ancient(self):
    >       self.assertEqual(1 + 1, 3)
    E       AssertionError: 2 != 3

    test_a.py:8: AssertionError
    -------------- generated xml file: /sluice/work/report --------------
    =========================== short test summary info ============================
    FAILED test_a.py::TestSums::test_ancient - AssertionError: 2 != 3
    ========================= 1 failed, 1 passed in 0.04s ==========================
  reports:
    - |-
      <?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="1" skipped="0" tests="2" time="0.044" timestamp="2027-01-04T13:54:23.129841+00:00" hostname="sandbox"><testcase classname="test_a.TestSums" name="test_ancient" file="test_a.py" line="6" time="0.001"><failure message="AssertionError: 2 != 3">self = &lt;test_a.TestSums testMethod=test_ancient&gt;

          def test_ancient(self):
      &gt;       self.assertEqual(1 + 1, 3)
      E       AssertionError: 2 != 3

      test_a.py:8: AssertionError</failure></testcase><testcase classname="test_a.TestSums" name="test_sound" file="test_a.py" line="3" time="0.000" /></testsuite></testsuites>
moved:
  code: 1
  output: |
    ============================= test session starts ==============================
    platform linux -- Python 3.12.15, pytest-9.1.1, pluggy-1.7.0
    rootdir: /sluice/work
    plugins: cov-7.1.0
    collected 4 items

    test_a.py F.s.                                                           [100%]

    =================================== FAILURES ===================================
    ____________________________ TestSums.test_ancient _____________________________

    self = <test_a.TestSums testMethod=test_ancient>

        def test_ancient(self):
    >       self.assertEqual(1 + 1, 3)
    E       AssertionError: 2 != 3

    test_a.py:15: AssertionError
    -------------- generated xml file: /sluice/work/report --------------
    =========================== short test summary info ============================
    FAILED test_a.py::TestSums::test_ancient - AssertionError: 2 != 3
    ==================== 1 failed, 2 passed, 1 skipped in 0.03s ====================
  reports:
    - |-
      <?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="1" skipped="1" tests="4" time="0.033" timestamp="2027-01-04T13:54:23.419838+00:00" hostname="sandbox"><testcase classname="test_a.TestSums" name="test_ancient" file="test_a.py" line="13" time="0.001"><failure message="AssertionError: 2 != 3">self = &lt;test_a.TestSums testMethod=test_ancient&gt;

          def test_ancient(self):
      &gt;       self.assertEqual(1 + 1, 3)
      E       AssertionError: 2 != 3

      test_a.py:15: AssertionError</failure></testcase><testcase classname="test_a.TestSums" name="test_handles_errors" file="test_a.py" line="6" time="0.000" /><testcase classname="test_a.TestSums" name="test_later" file="test_a.py" line="9" time="0.000"><skipped type="pytest.skip" message="not yet">/sluice/work/test_a.py:10: not yet</skipped></testcase><testcase classname="test_a.TestSums" name="test_sound" file="test_a.py" line="3" time="0.000" /></testsuite></testsuites>
more:
  code: 1
  output: |
    ============================= test session starts ==============================
    platform linux -- Python 3.12.15, pytest-9.1.1, pluggy-1.7.0
    rootdir: /sluice/work
    plugins: cov-7.1.0
    collected 3 items

    test_a.py FF.                                                            [100%]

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
    -------------- generated xml file: /sluice/work/report --------------
    =========================== short test summary info ============================
    FAILED test_a.py::TestSums::test_ancient - AssertionError: 2 != 3
    FAILED test_a.py::TestSums::test_fresh - AssertionError: 2 != 3
    ========================= 2 failed, 1 passed in 0.03s ==========================
  reports:
    - |-
      <?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="2" skipped="0" tests="3" time="0.033" timestamp="2027-01-04T13:54:23.634812+00:00" hostname="sandbox"><testcase classname="test_a.TestSums" name="test_ancient" file="test_a.py" line="9" time="0.001"><failure message="AssertionError: 2 != 3">self = &lt;test_a.TestSums testMethod=test_ancient&gt;

          def test_ancient(self):
      &gt;       self.assertEqual(1 + 1, 3)
      E       AssertionError: 2 != 3

      test_a.py:11: AssertionError</failure></testcase><testcase classname="test_a.TestSums" name="test_fresh" file="test_a.py" line="3" time="0.000"><failure message="AssertionError: 2 != 3">self = &lt;test_a.TestSums testMethod=test_fresh&gt;

          def test_fresh(self):
      &gt;       self.assertEqual(1 + 1, 3)
      E       AssertionError: 2 != 3

      test_a.py:5: AssertionError</failure></testcase><testcase classname="test_a.TestSums" name="test_sound" file="test_a.py" line="6" time="0.000" /></testsuite></testsuites>
broken:
  code: 2
  output: |
    ============================= test session starts ==============================
    platform linux -- Python 3.12.15, pytest-9.1.1, pluggy-1.7.0
    rootdir: /sluice/work
    plugins: cov-7.1.0
    collected 0 items / 1 error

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
    -------------- generated xml file: /sluice/work/report --------------
    =========================== short test summary info ============================
    ERROR test_a.py
    !!!!!!!!!!!!!!!!!!!! Interrupted: 1 error during collection !!!!!!!!!!!!!!!!!!!!
    =============================== 1 error in 0.08s ===============================
  reports:
    - |-
      <?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="1" failures="0" skipped="0" tests="1" time="0.077" timestamp="2027-01-04T13:54:23.914202+00:00" hostname="sandbox"><testcase classname="" name="test_a" file="test_a.py" time="0.000"><error message="collection failure">ImportError while importing test module '/sluice/work/test_a.py'.
      Hint: make sure your test modules/packages have valid Python names.
      Traceback:
      ../usr/lib/python3.12/importlib/__init__.py:90: in import_module
          return _bootstrap._gcd_import(name[level:], package, level)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      test_a.py:1: in &lt;module&gt;
          import helpr
      E   ModuleNotFoundError: No module named 'helpr'</error></testcase></testsuite></testsuites>
empty:
  code: 5
  output: |
    ============================= test session starts ==============================
    platform linux -- Python 3.12.15, pytest-9.1.1, pluggy-1.7.0
    rootdir: /sluice/work
    plugins: cov-7.1.0
    collected 0 items

    -------------- generated xml file: /sluice/work/report --------------
    ============================ no tests ran in 0.01s =============================
  reports:
    - <?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="0" skipped="0" tests="0" time="0.008" timestamp="2027-01-04T13:54:24.202434+00:00" hostname="sandbox" /></testsuites>
