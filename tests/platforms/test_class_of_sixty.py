"""A whole class under Windows' limit on `select()`, imitated. Sixty kernels take too long for the usual tests."""

from tests.app.test_connections import class_is_served


def test_sixty_devices_each_have_a_page_and_six_more_connections(tmp_path):
    class_is_served(tmp_path, devices=60, pages=60)
