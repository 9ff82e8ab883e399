package dev.docket.console;

import static dev.docket.support.Eventually.awaitStatus;
import static dev.docket.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import dev.docket.support.Api;
import dev.docket.support.MockProvider;
import dev.docket.support.Phones;
import dev.docket.support.Receiver;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BackOfficeIT extends InBrowser {
    @Test
    void aFailedMessageIsFoundRetriedAndFollowedToItsReceipt() {
        provider.answer(phone, 400, 200);
        String id = send(Map.of("reference", MARKUP));
        awaitStatus(api, "/v1/messages/" + id, "failed");

        Page page = asAdmin("/");
        shows(page, ".concerns", "Messages had ");
        has(page, 4, ".chart canvas");
        link(page, "Messages").click();
        field(page, "to").fill("not a number");
        button(page, "Search").click();
        shows(page, ".fault", "is not a phone number");
        field(page, "to").fill(phone);
        field(page, "status").selectOption("failed");
        button(page, "Search").click();
        has(page, 1, ".bulk");
        link(page, phone).click();
        showsMarkupAsText(page, ".bubble");
        shows(page, ".timeline", "Refused by mock");

        button(page, "Retry").click();
        shows(page, ".timeline", "Taken by mock");
        assertThat(provider.idsSentTo(phone)).containsExactly(id, id);
        api.post(callback(), Map.of("id", id, "status", "delivered")).expect(200);
        shows(page, ".timeline", "Receipt from mock: Delivered");
        shows(page, "h1", "Delivered");
    }

    @Test
    void theOverviewSaysWhatAPausedProviderHoldsUp() {
        Page page = asAdmin("/console/overview?range=day");
        button(page, "Pause").click();
        shows(page, ".concerns", "The provider mock is paused");
        String id = send(Map.of());
        shows(page, ".concerns", "No provider is sending: 1 message is waiting");
        button(page, "Resume").click();
        awaitStatus(api, "/v1/messages/" + id, "sent");
    }

    @Test
    void aMessageIsWrittenMovedAndCancelledInTheViewersZone() {
        Page page = asAdmin("/console/messages/new");
        field(page, "to").fill(phone);
        field(page, "text").fill("a".repeat(159) + "€");
        shows(page, "#segments", "160 characters · 2 segments · GSM-7");
        String longest = "李".repeat(1598) + "\n+";
        field(page, "text").fill(longest);
        shows(page, "#segments", "24 segments · UCS-2, because of 李 (U+674E)");
        int year = LocalDate.now(ZoneOffset.UTC).getYear() + 2;
        field(page, "sendAt").fill(year + "-03-01T09:00");
        button(page, "Send").click();
        shows(page, ".timeline", "1 Mar " + year + ", 09:00");
        String path = "/v1/messages/" + page.url().replaceFirst(".*/", "");
        assertThat(api.get(path).text("sendAt")).isEqualTo(year + "-03-01T00:00:00Z");
        assertThat(api.get(path).text("text")).isEqualTo(longest);

        button(page, "Reschedule").click();
        field(page, "sendAt").fill(year + "-04-02T10:30");
        button(page, "Move it").click();
        shows(page, ".timeline", "2 Apr " + year + ", 10:30");
        button(page, "Cancel the message").click();
        shows(page, "h1", "Cancelled");
    }

    @Test
    void allThatMatchAreChangedAndNoOthers() {
        String other = send(Map.of("delay", "PT1H"));
        send(Map.of("delay", "PT1H", "reference", slug));
        send(Map.of("delay", "PT1H", "reference", slug));
        provider.answer(phone, 400, 200);
        String failed = send(Map.of("reference", slug));
        awaitStatus(api, "/v1/messages/" + failed, "failed");

        Page page = asAdmin("/console/messages?reference=" + slug);
        button(page, "Cancel all").click();
        shows(page, "#toasts", "2 messages cancelled");
        has(page, 2, ".badge.cancelled");
        button(page, "Retry all").click();
        shows(page, "#toasts", "1 message queued again");
        awaitStatus(api, "/v1/messages/" + failed, "sent");

        page.navigate("/console/messages/" + other);
        shows(page, "h1", "Scheduled");
        button(page, "Reschedule").click();
        button(page, "Send now").click();
        shows(page, "h1", "Sent");
    }

    @Test
    void repliesShowAsTextAndOptOutsCanBeUndone() {
        api.post(callback(), Map.of("from", phone, "text", MARKUP)).expect(200);
        Page page = asAdmin("/console/replies");
        showsMarkupAsText(page, "tbody");

        link(page, "Opt-outs").click();
        button(page, "Add a number").click();
        page.locator("dialog [name=phone]").fill(phone);
        button(page, "Add").click();
        shows(page, "tbody", phone);
        api.get("/v1/opt-outs/" + phone).expect(200);
        button(page, "Remove").click();
        shows(page, "#page", "Nobody has opted out");
    }

    @Test
    void aCampaignRunsFromItsUploadToItsResults() throws IOException {
        String second = Phones.next();
        String tester = Phones.next();
        String list = "name;phone;other\nZoë;%s;%s\n%s;%s;%s\nNobody;12;12\n"
                .formatted(Phones.next(), phone, "\"" + MARKUP.replace("\"", "\"\"") + "\"", Phones.next(), second);
        String marketer =
                api.post("/v1/keys", Map.of("name", "Ads", "role", "marketer")).text("key");
        Page page = browser.signIn(node, marketer, "/");
        link(page, "New campaign").click();
        field(page, "file")
                .setInputFiles(
                        new FilePayload("<img src=x>.csv", "text/csv", list.getBytes(Charset.forName("windows-1252"))));
        field(page, "text").fill("Hi {{name}}\nBye");
        page.getByText("When and how to send").click();
        field(page, "window").fill("any");
        button(page, "Check the list").click();
        shows(page, ".fault", "is not UTF-8");

        field(page, "charset").fill("windows-1252");
        button(page, "Check the list").click();
        shows(page, "#draft", "Ready to send to 2 recipients");
        shows(page, "#draft", "<img src=x>.csv");
        shows(page, "#draft tbody", "Line 4");
        showsMarkupAsText(page, ".samples");

        field(page, "phoneColumn").fill("other");
        has(page, 1, "#draft[inert]");
        button(page, "Check the list").click();
        shows(page, ".samples", phone);
        assertThat(api.get("/v1/campaigns").items()).hasSize(1);

        field(page, "to").fill(tester);
        button(page, "Send a test").evaluate("button => { button.click(); button.click(); }");
        eventually(() -> assertThat(provider.callsTo(tester))
                .map(MockProvider.Call::text)
                .containsExactly("Hi Zoë\nBye"));

        provider.hold();
        button(page, "Start the campaign").click();
        button(page, "Pause").click();
        shows(page, "h1", "Paused");
        assertThat(provider.callsTo(tester)).hasSize(1);
        button(page, "Resume").click();
        shows(page, "h1", "Running");
        provider.release();
        shows(page, "h1", "Done");
        has(page, 1, "progress[value='2'][max='2']");
        assertThat(provider.callsTo(second)).map(MockProvider.Call::text).containsExactly("Hi " + MARKUP + "\nBye");

        String results = Files.readString(
                page.waitForDownload(() -> link(page, "Download the results").click())
                        .path());
        assertThat(results).contains(phone + "\",\"sent\"", second + "\",\"sent\"", "\"invalid\"");
        link(page, "Campaigns").first().click();
        shows(page, "tbody", "<img src=x>.csv");
    }

    @Test
    void aMerchantIsSetUpAndItsTabletGetsAKey() {
        Page page = asAdmin("/console/merchants");
        addMerchant(page);
        showsMarkupAsText(page, "h1");
        Map<String, ?> template = Map.of("ready", Map.of("template", "SMS_1"));
        api.patch(
                        "/v1/merchants/" + slug,
                        Map.of("open", false, "acceptWithin", "PT100S", "notifications", Map.of("templates", template)))
                .expect(200);
        page.reload();
        field(page, "hours.fri").fill("18:00-02:00");
        field(page, "notifications.ready").fill("");
        button(page, "Save the settings").click();
        shows(page, "label:has([name=timeZone]) .fault", "is required with hours");
        field(page, "timeZone").fill("Europe/London");
        button(page, "Save the settings").click();
        shows(page, "#toasts", "Settings saved");

        link(page, "Stock").click();
        field(page, "sku").fill("tea");
        field(page, "available").fill("5");
        button(page, "Put on sale").click();
        shows(page, "tbody", "5 left");
        button(page, "Sold out").click();
        shows(page, "tbody", "Back on sale");
        assertThat(api.get("/v1/merchants/" + slug + "/stock/tea").text("available"))
                .isEqualTo("5");

        page.navigate("/console/merchants");
        addMerchant(page);
        shows(page, ".fault", "belongs to another merchant");
        JsonNode saved = api.get("/v1/merchants/" + slug).json();
        assertThat(Stream.of(
                        "/hours/fri",
                        "/open",
                        "/acceptWithin",
                        "/notifications/ready",
                        "/notifications/templates/ready/template"))
                .map(pointer -> saved.at(pointer).asText())
                .containsExactly("18:00-02:00", "false", "PT1M40S", "null", "SMS_1");

        page.navigate("/console/keys");
        button(page, "Issue a key").click();
        field(page, "name").fill(slug);
        field(page, "merchant").fill(slug);
        button(page, "Issue").click();
        Api tablet = api.withKey(page.locator("#secret").inputValue());
        tablet.get("/v1/merchants/" + slug).expect(200);
        button(page.locator("tr", new Page.LocatorOptions().setHasText(slug)), "Revoke")
                .click();
        shows(page, "#toasts", "Key revoked");
        tablet.get("/v1/merchants/" + slug).expectProblem(401);

        button(page, "Sign out").click();
        shows(page, "h1", "Sign in");
    }

    @Test
    void aWebhookIsAddedAndItsDeliveryRepeated() throws Exception {
        try (Receiver receiver = new Receiver()) {
            Page page = asAdmin("/console/webhooks");
            button(page, "Add a webhook").click();
            field(page, "url").fill(receiver.url());
            page.getByLabel("message.created").check();
            button(page, "Add").click();
            assertThat(page.locator("#secret").inputValue()).startsWith("whsec_");
            String id = send(Map.of("delay", "PT1H"));
            eventually(() -> assertThat(receiver.about(id)).hasSize(1));

            link(page, receiver.url()).click();
            shows(page, "tbody", "Delivered");
            page.getByText("1 attempt").click();
            shows(page, "pre", "<img src=x");
            button(page, "Redeliver").click();
            eventually(() -> assertThat(receiver.about(id)).hasSize(2));
            button(page, "Turn off").click();
            shows(page, "h1", "Off");
            button(page, "Delete").click();
            shows(page, "#page", "No webhooks yet");
        }
    }

    private void addMerchant(Page page) {
        button(page, "Add a merchant").click();
        field(page, "name").fill(MARKUP);
        field(page, "slug").fill(slug);
        button(page, "Add").click();
    }

    private String send(Map<String, String> fields) {
        Map<String, String> message = new HashMap<>(Map.of("to", phone, "text", MARKUP));
        message.putAll(fields);
        return api.post("/v1/messages", message).expect(202).id();
    }

    private static String callback() {
        return api.get("/v1/providers").items().get(0).path("callbackUrl").asText();
    }
}
