"""The profile form, the encyclopedia and the map, on a phone."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.e2e.harness import PASSWORD

WORDS_ON_TWO_LINES = """() => [...document.querySelectorAll("td, th")].flatMap((cell) => {
  const broken = [], texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT), range = new Range();
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/[a-z]+/gi)) {
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (range.getClientRects().length > 1) broken.push(word[0]);
    }
  }
  return broken;
})"""


def test_a_profile_survives_a_reload_is_sent_once_and_the_setting_reads_on_a_phone(visit):
    sitter = visit(390, "dark")
    page, posts = sitter.page, []
    page.goto("/login/?next=/profile/")
    fields = page.get_by_role("form", name="I am new").locator("input:visible")
    fields.nth(0).fill("Sitter")
    fields.nth(1).fill(PASSWORD)
    fields.nth(1).press("Enter")
    page.wait_for_url("/play/")
    page.goto("/profile/")
    description, restored = page.get_by_label("Description"), page.locator(".restored")
    description.fill("Second thoughts.")
    page.reload()
    page.get_by_role("button", name="Discard them").click()
    page.reload()
    expect(description).to_have_value("")
    description.fill("Tall,\nand wet.")
    page.get_by_label("Alias").fill("far too long a name")
    page.get_by_role("button", name="Save the profile").click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing was saved")
    page.goto("/profile/")
    expect(description).to_have_value("Tall,\nand wet.")
    expect(restored).to_be_visible()
    sitter.check_access()

    page.get_by_label("Alias").fill("")
    Image.new("RGB", (60, 80), "teal").save(picture := io.BytesIO(), "PNG")
    page.get_by_label("Choose a picture").set_input_files(
        {"name": "me.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    page.on("request", lambda each: each.method == "POST" and posts.append(each.url))
    page.get_by_role("button", name="Save the profile").dblclick(delay=30)
    expect(page.get_by_role("status")).to_contain_text("profile is saved")
    page.wait_for_load_state()
    assert len(posts) == 1 and not page.evaluate(
        "Object.keys(localStorage).some((key) => key.includes('form-'))"
    )
    page.get_by_role("link", name="See it as others do").click()
    expect(page.get_by_role("img", name="Sitter's portrait")).to_have_js_property("naturalWidth", 60)
    sitter.check_access()

    for path in ("/subjects/", "/map/", "/help/community/"):
        page.goto(path)
        sitter.check_access()
    assert page.evaluate(WORDS_ON_TWO_LINES) == []
    assert len({each.bounding_box()["y"] for each in page.locator(".sections > a").all()}) == 1
