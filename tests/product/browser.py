"""Headless Chromium, driven as a person would: by the words on the page."""
import os
import shutil

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys

from serving import until

# The first shown element of some kinds that has this text, or this name for a screen reader.
FIND = """
const [kinds, name] = arguments;
const names = (e) => [e.getAttribute('aria-label'), ...[e, ...e.labels ?? []].map((l) => l.textContent)];
return [...document.querySelectorAll(kinds)].find(
  (e) => e.checkVisibility({visibilityProperty: true}) && names(e).some((text) => text?.trim() === name));
"""


class Browser:
    def __init__(self, address, downloads):
        self.address = address
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                     "disable-background-networking", "disable-component-update", "disable-dev-shm-usage"):
            options.add_argument("--" + flag)
        if os.geteuid() == 0:  # Chromium refuses to start as root otherwise
            options.add_argument("--no-sandbox")
        options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.resize(360)

    def resize(self, width, height=740, scheme="light"):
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

    def settle(self):
        """Waits until every question on the screen has its reply."""
        until(lambda: self.script("return !!document.querySelector('.answer h2')"
                                  " && !document.querySelector('[aria-busy=true]')"))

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
        self.find(name, "input, textarea").send_keys(Keys.CONTROL, "a", Keys.NULL, text or Keys.DELETE)
        if settle:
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
        return [entry["message"] for entry in self.driver.get_log("browser")
                if entry["source"] != "network" or "/api/" not in entry["message"]]
