"""Each screen answers its question in a sentence, and its advice can be followed."""
import json
from urllib.parse import quote

from browser import ANSWER, PageCase
from serving import until
from support import ROOT


def game(start, states):
    text = json.dumps({"format": "oddsmith-game/1", "start": start, "states": states})
    return "own-game?text=" + quote(text)


class Answers(PageCase):
    def test_how_many_armies(self):
        self.page.open("risk?attackers=1&defenders=2")
        for chance in ("80", "80%", "0.8", "4/5"):  # four armies win 78.5%, and five 89.0%
            self.page.type("Chance wanted", chance)
            self.assert_shows(ANSWER, "You need 5 armies 89.0%")

    def test_risk_says_how_the_defender_plays_and_what_his_best_would_do(self):
        self.page.open("risk?attackers=10&defenders=12")
        self.assert_shows(ANSWER, "41.7% Attacker wins", "always throws all his dice", "you win 29.7%")

    def test_how_many_wolves(self):
        page = self.page
        page.open("werewolf?players=6&wolves=2")
        self.assert_shows(ANSWER, "1 wolf would be fairest: the wolves then win 53.3%")
        page.tap("Find the fairest number of wolves")
        self.assert_shows(ANSWER, "Play with 1 wolf 53.3%")

    def test_the_thief_s_deck_is_whole_and_no_wins_are_no_fair_game(self):
        self.page.open("werewolf?players=8&wolves=2&roles=thief")
        self.assert_shows("At the table", "2 wolves, the thief and 7 plain villagers", "2 stay undealt")
        self.page.open("werewolf?players=2&wolves=1&roles=hunter")
        self.assert_shows(ANSWER, "neither side 0% Wolves win 0% Village wins")

    def test_rules_that_allow_no_roles_still_get_their_decks(self):
        self.page.open("werewolf?players=8&wolves=2&vote=constant")
        self.assert_shows("The fairest decks", "Tap a deck")

    def test_who_beats_whom_gets_a_verdict_on_balance(self):
        ring = "a beats b\nb beats c\nc beats a\n"
        for rules, phrases in [(ring, ["It is balanced", "Mix a, b and c"]),
                               (ring + "a beats d", ["It is not balanced: d is never worth playing"]),
                               (ring + "m beats a, b, c\na beats z\nb beats z\nc beats z\nz beats m",
                                ["every option has a use", "33%"]),
                               ("a beats c\nb beats c", ["One best way is to play"])]:
            self.page.open("beats?text=" + quote(rules))
            self.assert_shows(ANSWER, *phrases)
        self.page.open("matrix?variant=well")
        self.assert_shows("What is useless, and why", "rock", "well is at least as good")

    def test_no_option_is_called_useless_where_the_ranges_were_left_out(self):
        self.page.open("matrix?game=matrix&text=1")
        self.page.open_file("\n".join(",".join("1" if (i < 40) == (j < 40) else "-1" for j in range(150))
                                      for i in range(150)).encode())
        until(lambda: "too large to tell" in self.page.card("What is useless, and why"))
        self.assertNotIn("No best mix has room", self.page.text("main"))

    def test_a_person_s_names_are_not_changed(self):
        page = self.page
        page.open(game("s", {"s": {"chance": [["1/4", "a"], ["3/4", "b"]], "measures": {"x_y": 1}},
                             "a": {"outcome": "-1"}, "b": {"outcome": "<="}}))
        page.tap("Simulate it")
        self.assert_shows(ANSWER, "-1 25.0% <= 75.0%", "x_y, on average")
        self.assert_shows("See it played", "-1 2", "<= 7")
        page.open_file((ROOT / "data/examples/inspection.efg").read_bytes())
        self.assert_shows("The best play", "Smuggler has silk declare 70.0%", "Officer nothing declared")

    def test_your_game_has_a_key_line_numbers_and_every_position(self):
        page = self.page
        states = {f"p{n}": {"max": {"stop": "end", "go": f"p{n + 1}"}} for n in range(130)}
        page.open(game("p0", {**states, "p130": {"outcome": "far", "payoff": 1}, "end": {"outcome": "near"}}))
        page.tap("Show more: 106 to go")
        page.tap("Show more: 10 to go")
        self.assert_shows("The best play", "p129 go 100%")
        page.type("Find a position", "p77")
        self.assertEqual(page.text(".mix"), "p77 go 100%")
        page.tap("How to write a game")
        self.assertIn("Luck decides", page.text(".key"))
        page.type("Your game", '{"format": "oddsmith-game/1",\n"start": "a",\n"states": oops\n}')
        self.assertEqual([page.text(".gutter"), page.text(".gutter mark")], ["1 2 3 4", "3"])

    def test_results_are_checked_against_your_game(self):
        page = self.page
        page.open("own-game")
        page.tap("Check results against it")
        until(lambda: "Give your simulator's output" in page.card(ANSWER))
        page.type("Your simulator's output", "win,650\nloss,350")
        self.assert_shows(ANSWER, "The results fit")
        page.type("Your simulator's output", "win,550\nloss,450")
        self.assert_shows(ANSWER, "do not fit")
        self.assertEqual(page.text("code"), "oddsmith check graph FILE --data RESULTS")
        page.type("The game", "{")
        self.assertTrue(page.text("[data-option=source] .error"))

    def test_a_game_with_no_screen_of_its_own_gets_a_plain_one(self):
        page = self.page
        page.open("werewolf?players=6")
        page.tap("Risk, one exchange of dice")
        until(lambda: "one exchange" in page.text("h1"))
        page.choose("The defender throws", "All his dice")
        self.assert_shows(ANSWER, "37.2%", "33.6%", "29.3%")

    def test_advice_leads_to_its_control_from_under_a_fold(self):
        page = self.page
        page.open("check?game=werewolf&players=6&wolves=1&text=" + quote("wolves_win,53%\nvillage_wins,47%"))
        page.tap("“Games played”")
        page.driver.switch_to.active_element.send_keys("1000")
        page.settle()
        self.assert_shows(ANSWER, "The results fit")
        page.open("werewolf?players=10000000&wolves=9")
        self.assertNotIn("max-states", page.text("main"))

    def test_advice_with_a_value_is_followed_by_a_tap(self):
        page = self.page
        page.open("check?game=werewolf&players=6&wolves=1&text=" + quote("wolves_win,5\nvillage_wins,5"))
        page.tap("“Error to catch: 100%”")
        self.assert_shows(ANSWER, "The results fit")

    def test_a_stepper_passes_over_what_is_no_game(self):
        page = self.page
        page.open("matrix?variant=paley&size=11")
        page.tap("Options: one more")
        self.assertEqual(page.value("Options"), "19")
        page.back()
        self.assertEqual(page.value("Options"), "11")
        page.open("werewolf?players=3&wolves=2")
        page.tap("Wolves: one more")
        self.assertEqual(page.value("Wolves"), "2")
        self.assertTrue(page.text("[data-option=wolves] .error"))
        self.assert_shows(ANSWER, "100% Wolves win")

    def test_the_heat_map_is_smaller_with_six_cards(self):
        self.page.open("werewolf?players=9&wolves=2&roles=seer,witch,hunter,doctor,cupid,thief")
        self.assertEqual(len(self.page.driver.find_elements("css selector", ".heat button")), 6)
