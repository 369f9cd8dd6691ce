"""A headless browser, driven as a person would: by the words on the page. It is Chromium, unless
ODDSMITH_GECKODRIVER names Firefox's driver. The page is the server's, unless ODDSMITH_SITE names a site."""
import os
import shutil
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.chrome.service import Service as ChromeService
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.firefox.service import Service as FirefoxService

from serving import Server, Site, until

ANSWER = "The answer"
GECKODRIVER = os.environ.get("ODDSMITH_GECKODRIVER")
ON_SITE = "ODDSMITH_SITE" in os.environ
only_in_chromium = unittest.skipIf(GECKODRIVER, "it needs Chromium's own protocol")

# The first shown element of some kinds that has this text, or this name for a screen reader.
FIND = """
const [kinds, name] = arguments;
const names = (e) => [e.getAttribute('aria-label'), ...[e, ...e.labels ?? []].map((l) => l.textContent)];
return [...document.querySelectorAll(kinds)].find(
  (e) => e.checkVisibility({visibilityProperty: true}) && names(e).some((text) => text?.trim() === name));
"""


def chromium(downloads, *flags):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync", *flags,
                 "disable-background-networking", "disable-component-update", "disable-dev-shm-usage"):
        options.add_argument("--" + flag)
    if os.geteuid() == 0:  # Chromium refuses to start as root otherwise
        options.add_argument("--no-sandbox")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=ChromeService(shutil.which("chromedriver")), options=options)


def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = os.environ["ODDSMITH_FIREFOX"]
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    return webdriver.Firefox(service=FirefoxService(GECKODRIVER, log_path=os.devnull), options=options)


class Browser:
    def __init__(self, address, folder, *flags):
        self.address, self.folder = address, folder
        self.driver = (firefox if GECKODRIVER else chromium)(folder, *flags)
        self.resize(360)

    def resize(self, width, height=740, scheme="light"):
        if GECKODRIVER:
            return self.driver.set_window_size(width, height)
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        wishes = {"prefers-color-scheme": scheme, "prefers-reduced-motion": "reduce"}
        features = [{"name": name, "value": value} for name, value in wishes.items()]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def script(self, code, *arguments):
        return self.driver.execute_script(code, *arguments)

    def open(self, link, settle=True):
        """Loads the page afresh, as a link from a friend would."""
        self.driver.get("about:blank")
        self.driver.get(f"{self.address}#/{link}")
        if settle:
            self.settle()

    def reload(self):
        self.driver.refresh()
        self.settle()

    def back(self):
        self.driver.back()
        self.settle()

    def forget(self):
        """Leaves the next test a browser that has kept no work."""
        self.script("localStorage.clear(); sessionStorage.clear()")

    def settle(self):
        """Waits until every question on the screen has its reply. A stored file must be fetched first."""
        until(lambda: self.driver.execute_async_script("""
            setTimeout(() => arguments[0](!!document.querySelector('.answer > .reply > h2')
                                          && !document.querySelector('[aria-busy=true]')), 20)"""))

    def find(self, name, kinds="button, a, summary, input, textarea, select"):
        return until(lambda: self.script(FIND, kinds, name))

    def tap(self, name, settle=True):
        def tapped():  # a reply may redraw the button at any moment
            try:
                element = self.find(name)
                self.script("arguments[0].scrollIntoView({block: 'center'})", element)
                element.click()
            except WebDriverException:
                return False
            return True
        until(tapped)
        if settle:
            self.settle()

    def type(self, name, text, settle=True):
        box = self.find(name, "input, textarea")
        box.send_keys(Keys.CONTROL, "a")
        box.send_keys(text or Keys.DELETE)
        if settle:
            self.settle()

    def value(self, name):
        return self.find(name, "input, textarea").get_property("value")

    def paste(self, name, text):
        """Into a box whose text is all selected. Firefox lets no script fill a real clipboard event."""
        self.script("""
            const [box, text] = arguments;
            box.focus();
            box.select();
            const event = new Event('paste', {bubbles: true, cancelable: true});
            box.dispatchEvent(Object.assign(event, {clipboardData: {getData: () => text}}));
            """, self.find(name, "input, textarea"), text)
        self.settle()

    def choose(self, name, option):
        self.script("arguments[0].scrollIntoView({block: 'center'})", self.find(name, "select"))
        self.find(name, "select").find_element("xpath", f'option[.="{option}"]').click()
        until(lambda: self.find(name, "select").get_property("selectedOptions")[0].text == option)
        self.settle()

    def open_file(self, content, name="opened"):
        (self.folder / name).write_bytes(content)
        self.driver.find_element("css selector", "[type=file]").send_keys(str(self.folder / name))
        self.settle()

    def hold_replies(self):
        """Until release(), every reply is held back, which no cancelling can stop."""
        self.script("""
            const plain = Response.prototype.json;
            const released = new Promise((release) => {
              window.release = () => { Response.prototype.json = plain; release(); };
            });
            window.held = 0;
            Response.prototype.json = async function () {
              const data = await plain.call(this);
              ++window.held;
              await released;
              return data;
            };""")

    def release(self):
        self.script("window.release()")
        self.settle()

    def text(self, selector):
        """What is shown there, on one line."""
        shown = self.script("return [...document.querySelectorAll(arguments[0])]"
                            ".filter((e) => e.checkVisibility()).map((e) => e.innerText).join(' ')", selector)
        return " ".join(shown.split())

    def card(self, title):
        return self.text(f'section[aria-label="{title}"]')

    def script_errors(self):
        """Since the last call. The server's refusals are logged too, and are none."""
        log = [] if GECKODRIVER else self.driver.get_log("browser")
        return [each["message"] for each in log
                if each["source"] != "network" or "/api/" not in each["message"]]


class PageCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.server = Site() if ON_SITE else Server()
        cls.addClassCleanup(cls.server.close)
        cls.page = Browser(cls.server.address, cls.folder)
        cls.addClassCleanup(cls.page.driver.quit)

    def tearDown(self):
        errors = self.page.script_errors()
        self.page.forget()
        self.assertEqual(errors, [])

    def assert_shows(self, title, *phrases):
        for phrase in phrases:
            self.assertIn(phrase, self.page.card(title))
