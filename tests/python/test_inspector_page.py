"""The page in a real headless browser, against a real engine."""

import os
import shutil
from itertools import islice

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

from handcue import Client, read_recording, read_source, write_recording
from handcue.simulation import chain, perform, rest

HOSTILE = '../<img src=x onerror="document.title=1">'

_COLOURED = """
const [canvas, wanted] = [document.querySelector(arguments[0]), arguments[1]];
if (!canvas?.width) return 0;
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
const matches = (_, at) => at % 4 == 0 && wanted.every((value, channel) => data[at + channel] == value);
return data.filter(matches).length;
"""
RIGHT, LEFT, AWAKE = (255, 170, 60), (60, 190, 255), (79, 209, 161)


def chromium(downloads):
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not (program and (driver := shutil.which("chromedriver"))):
        reason = "needs chromium and chromedriver on the PATH"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    options = webdriver.ChromeOptions()
    options.binary_location = program
    flags = "headless disable-gpu disable-background-networking disable-component-update window-size=1280,940"
    for flag in flags.split() + ["no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


class Page:
    def __init__(self, browser, process, port):
        self.browser, self.process, self.port = browser, process, port
        browser.get(process.stderr.readline().split()[-1])
        self.shows("#figures", f"on port {port}")

    def __getitem__(self, selector):
        return self.browser.find_element("css selector", selector)

    def until(self, condition):
        return WebDriverWait(self.browser, 90, 0.1).until(lambda _: condition())

    def shows(self, selector, text):
        self.until(lambda: text in self[selector].text)

    def paints(self, selector, colour):
        self.until(lambda: self.browser.execute_script(_COLOURED, selector, colour) > 10)

    def fill(self, **values):
        for field, value in values.items():
            self[f"#{field}"].clear()
            self[f"#{field}"].send_keys(str(value))

    def play(self, frames, name="replay"):
        with Client(self.port, name=name, timeout=60) as client:
            events = list(client.play(frames, paced=False))
            self.shows("#connections", name)
        return [event.name for event in events if event.phase == "performed"]


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def browser(downloads):
    with chromium(downloads) as driver:
        yield driver


@pytest.fixture
def page(browser, listening, tmp_path):
    (tmp_path / "gestures").mkdir()
    with listening("serve", "--inspector-port", 0, "--gestures", tmp_path / "gestures") as (process, port):
        yield Page(browser, process, port)
        log = browser.get_log("browser")
        browser.get("about:blank")
    assert [entry for entry in log if entry["source"] != "network"] == []


def test_a_replay_shows_its_hands_events_and_reasons(page, handcue, tmp_path):
    write_recording(tmp_path / "a.csv", chain(perform("thumbs_up"), perform("wave", side="left")))
    handcue("replay", tmp_path / "a.csv", "--port", page.port, "--only", "thumbs_up", "--fast")
    page.shows("#log", "thumbs_up fired")
    page.shows("#log", "wave It is not enabled")
    for colour in (LEFT, RIGHT, AWAKE):
        page.paints("#timeline", colour)
    page.paints("#hands", LEFT)

    page["#scrub"].send_keys(Keys.HOME)
    page.shows("#clock", "0.00 s")
    page.paints("#hands", RIGHT)
    page["#log .event button"].click()
    page.shows("#right-stage", "recognizer awake")
    assert page["#pause"].text == "Resume"

    page.process.kill()
    page.shows("#figures", "The engine has stopped.")


def test_a_stretch_is_saved_taught_and_refuted(page, downloads, tmp_path):
    frames = chain(rest(1), perform("circle"), perform("two"))
    page.play(frames, HOSTILE)
    page.shows("#log", "two fired")

    ActionChains(page.browser).drag_and_drop_by_offset(page["#timeline"], 200, 0).perform()
    start, end = (float(page[field].get_property("value")) for field in ("#from", "#to"))
    page["#save"].click()
    [file] = page.until(lambda: list(downloads.glob("*.csv")))
    times = page.until(lambda: file.stat().st_size and [frame.time for frame in read_recording(file)])
    assert (times[0], times[-1]) == pytest.approx((start, end), abs=0.03)
    assert file.stem.replace("_", "").isalnum()

    page.fill(name=HOSTILE, to=5, **{"from": 1})
    page["#counter-example"].click()
    page.shows("#outcome", "Only a taught gesture")
    page["#take"].click()
    page.shows("#outcome", "from one take")
    assert len(list((tmp_path / "gestures").glob("*.gesture.json"))) == 1

    page["#pause"].click()
    attempt = perform("circle", seed=3)
    assert HOSTILE in page.play(attempt, "second")
    page.shows("#log", f"{HOSTILE} fired")
    page["#counter-example"].click()
    page.shows("#outcome", "Added the counter-example.")
    assert HOSTILE not in page.play(attempt, "third")
    page.shows("#log", "counter-examples")

    page["nav a[href='#gallery']"].click()
    page.shows("#gallery", HOSTILE)
    assert len(page.browser.find_elements("css selector", "figure")) == 19
    page.paints("figure:first-child canvas", RIGHT)
    page.browser.execute_script("document.querySelector('figure:last-child').scrollIntoView()")
    page.paints("figure:last-child canvas", RIGHT)
    assert (page.browser.title, page.browser.find_elements("css selector", "img")) == (
        "HandCue inspector",
        [],
    )


def test_each_connection_has_its_own_last_30_seconds(page):
    with (
        Client(page.port, name="long", timeout=60) as first,
        Client(page.port, name="short", timeout=60) as second,
    ):
        list(first.play(chain(perform("two"), rest(31, rate=10), perform("wave")), paced=False))
        list(second.play(perform("four"), paced=False))
        page.shows("#log", "four fired")
        page.shows("#connections", "long")
        Select(page["#connections"]).select_by_index(0)
        page.shows("#log", "wave fired")
        page.shows("#figures", "frames/s · 0 dropped")
    assert "two" not in page["#log"].text
    assert "four" not in page["#log"].text
    assert float(page["#scrub"].get_property("max")) - float(
        page["#scrub"].get_property("min")
    ) == pytest.approx(30)


def test_a_cameras_picture_is_shown_with_its_landmarks(page, data):
    page.play(islice(read_source(data / "webcam_signs" / "yes.mkv"), 30))
    page.until(
        lambda: sum(page.browser.execute_script(_COLOURED, "#picture", each) for each in (LEFT, RIGHT))
    )
    assert page["#camera"].is_displayed()
