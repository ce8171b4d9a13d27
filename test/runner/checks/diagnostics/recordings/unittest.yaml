old:
  code: 1
  output: |
    F.
    ======================================================================
    FAIL: test_ancient (test_a.TestSums.test_ancient)
    ----------------------------------------------------------------------
    Traceback (most recent call last):
      File "/sluice/work/test_a.py", line 8, in test_ancient
        self.assertEqual(1 + 1, 3)
    AssertionError: 2 != 3

    ----------------------------------------------------------------------
    Ran 2 tests in 0.000s

    FAILED (failures=1)
  reports: []
moved:
  code: 1
  output: |
    F.s.
    ======================================================================
    FAIL: test_ancient (test_a.TestSums.test_ancient)
    ----------------------------------------------------------------------
    Traceback (most recent call last):
      File "/sluice/work/test_a.py", line 15, in test_ancient
        self.assertEqual(1 + 1, 3)
    AssertionError: 2 != 3

    ----------------------------------------------------------------------
    Ran 4 tests in 0.000s

    FAILED (failures=1, skipped=1)
  reports: []
more:
  code: 1
  output: |
    FF.
    ======================================================================
    FAIL: test_ancient (test_a.TestSums.test_ancient)
    ----------------------------------------------------------------------
    Traceback (most recent call last):
      File "/sluice/work/test_a.py", line 11, in test_ancient
        self.assertEqual(1 + 1, 3)
    AssertionError: 2 != 3

    ======================================================================
    FAIL: test_fresh (test_a.TestSums.test_fresh)
    ----------------------------------------------------------------------
    Traceback (most recent call last):
      File "/sluice/work/test_a.py", line 5, in test_fresh
        self.assertEqual(1 + 1, 3)
    AssertionError: 2 != 3

    ----------------------------------------------------------------------
    Ran 3 tests in 0.006s

    FAILED (failures=2)
  reports: []
broken:
  code: 1
  output: |
    E
    ======================================================================
    ERROR: test_a (unittest.loader._FailedTest.test_a)
    ----------------------------------------------------------------------
    ImportError: Failed to import test module: test_a
    Traceback (most recent call last):
      File "/usr/lib/python3.12/unittest/loader.py", line 396, in _find_test_path
        module = self._get_module_from_name(name)
                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      File "/usr/lib/python3.12/unittest/loader.py", line 339, in _get_module_from_name
        __import__(name)
      File "/sluice/work/test_a.py", line 1, in <module>
        import helpr
    ModuleNotFoundError: No module named 'helpr'


    ----------------------------------------------------------------------
    Ran 1 test in 0.000s

    FAILED (errors=1)
  reports: []
empty:
  code: 5
  output: |
    
    ----------------------------------------------------------------------
    Ran 0 tests in 0.000s

    NO TESTS RAN
  reports: []
