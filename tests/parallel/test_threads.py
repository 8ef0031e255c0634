from threadpoolctl import threadpool_info, threadpool_limits

from decisis.parallel.blas import serial_blas


def blas_threads():
    return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}


def test_blas_stays_serial_until_the_last_of_overlapping_users_leaves():
    with serial_blas():  # loads both libraries
        first, second = serial_blas(with_scipy=False), serial_blas()
    with threadpool_limits(2, "blas"):
        first.__enter__()
        second.__enter__()
        first.__exit__(None, None, None)
        assert blas_threads() == {1}
        second.__exit__(None, None, None)
        assert blas_threads() == {2}
