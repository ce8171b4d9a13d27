old:
  code: 1
  output: |
    ============================= test session starts ==============================
    platform linux -- Python 3.12.15, pytest-9.1.1, pluggy-1.7.0 -- /usr/bin/python3.12
    cachedir: .pytest_cache
    rootdir: /sluice/work
    plugins: cov-7.1.0
    collecting ... collected 2 items

    test_a.py::TestSums::test_ancient FAILED                                 [ 50%]
    test_a.py::TestSums::test_sound PASSED                                   [100%]

    =================================== FAILURES ===================================
    ____________________________ TestSums.test_ancient _____________________________

    self = <test_a.TestSums testMethod=test_ancient>

        def test_ancient(self):
    >       self.assertEqual(1 + 1, 3)
    E       AssertionError: 2 != 3

    test_a.py:8: AssertionError
    =========================== short test summary info ============================
    FAILED test_a.py::TestSums::test_ancient - AssertionError: 2 != 3
    ========================= 1 failed, 1 passed in 0.02s ==========================
  reports: []
moved:
  code: 1
  output: |
    ============================= test session starts ==============================
    platform linux -- Python 3.12.15, pytest-9.1.1, pluggy-1.7.0 -- /usr/bin/python3.12
    cachedir: .pytest_cache
    rootdir: /sluice/work
    plugins: cov-7.1.0
    collecting ... collected 4 items

    test_a.py::TestSums::test_ancient FAILED                                 [ 25%]
    test_a.py::TestSums::test_handles_errors PASSED                          [ 50%]
    test_a.py::TestSums::test_later SKIPPED (not yet)                        [ 75%]
    test_a.py::TestSums::test_sound PASSED                                   [100%]

    =================================== FAILURES ===================================
    ____________________________ TestSums.test_ancient _____________________________

    self = <test_a.TestSums testMethod=test_ancient>

        def test_ancient(self):
    >       self.assertEqual(1 + 1, 3)
    E       AssertionError: 2 != 3

    test_a.py:15: AssertionError
    =========================== short test summary info ============================
    FAILED test_a.py::TestSums::test_ancient - AssertionError: 2 != 3
    ==================== 1 failed, 2 passed, 1 skipped in 0.02s ====================
  reports: []
more:
  code: 1
  output: |
    ============================= test session starts ==============================
    platform linux -- Python 3.12.15, pytest-9.1.1, pluggy-1.7.0 -- /usr/bin/python3.12
    cachedir: .pytest_cache
    rootdir: /sluice/work
    plugins: cov-7.1.0
    collecting ... collected 3 items

    test_a.py::TestSums::test_ancient FAILED                                 [ 33%]
    test_a.py::TestSums::test_fresh FAILED                                   [ 66%]
    test_a.py::TestSums::test_sound PASSED                                   [100%]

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
    =========================== short test summary info ============================
    FAILED test_a.py::TestSums::test_ancient - AssertionError: 2 != 3
    FAILED test_a.py::TestSums::test_fresh - AssertionError: 2 != 3
    ========================= 2 failed, 1 passed in 0.02s ==========================
  reports: []
broken:
  code: 2
  output: |
    ============================= test session starts ==============================
    platform linux -- Python 3.12.15, pytest-9.1.1, pluggy-1.7.0 -- /usr/bin/python3.12
    cachedir: .pytest_cache
    rootdir: /sluice/work
    plugins: cov-7.1.0
    collecting ... collected 0 items / 1 error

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
    =============================== 1 error in 0.08s ===============================
  reports: []
empty:
  code: 5
  output: |
    ============================= test session starts ==============================
    platform linux -- Python 3.12.15, pytest-9.1.1, pluggy-1.7.0 -- /usr/bin/python3.12
    cachedir: .pytest_cache
    rootdir: /sluice/work
    plugins: cov-7.1.0
    collecting ... collected 0 items

    ============================ no tests ran in 0.00s =============================
  reports: []
