package dev.docket.campaign;

import static java.util.Objects.requireNonNullElse;

import dev.docket.api.Fields;
import dev.docket.campaign.list.Excerpt;
import dev.docket.campaign.list.Line;
import dev.docket.campaign.list.RecipientList;
import dev.docket.config.Parsers;
import dev.docket.message.Draft;
import dev.docket.message.Drafts;
import dev.docket.message.Kind;
import dev.docket.provider.ProviderSettings;
import dev.docket.provider.Templated;
import dev.docket.sms.Phones;
import dev.docket.sms.Window;
import java.nio.charset.Charset;
import java.nio.charset.IllegalCharsetNameException;
import java.nio.charset.UnsupportedCharsetException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The checked fields of an upload.
 *
 * @param sendAt 0 for as soon as it is started
 * @param params the template's parameters, each with the name of its column; empty for all columns
 */
record CampaignForm(Terms terms, long sendAt, RecipientList.Hints hints, Map<String, String> params) {
    private static final List<String> FIELDS = List.of(
            "text",
            "name",
            "region",
            "charset",
            "sheet",
            "phoneColumn",
            "kind",
            "provider",
            "from",
            "template",
            "params",
            "sendAt",
            "expiresAt",
            "rate",
            "window",
            "timeZone");
    private static final String MARKETING_HOURS = "09:00-20:00";

    /** A blank field counts as absent. */
    static CampaignForm check(Map<String, String> given, String fileName, Drafts drafts, Phones phones, Instant now) {
        Fields fields = new Fields();
        Map<String, String> form = new HashMap<>();
        given.forEach((name, value) -> {
            fields.check(
                    FIELDS.contains(name),
                    name,
                    "is not a field of this call, which takes file, " + String.join(", ", FIELDS));
            if (!Line.tidy(value).isEmpty()) {
                form.put(name, Line.tidy(value));
            }
        });
        Kind kind = requireNonNullElse(fields.choice("kind", form.get("kind"), Kind.class), Kind.MARKETING);
        fields.check(kind != Kind.OTP, "kind", "must be marketing or transactional, since opt-outs do not stop an otp");
        String text = fields.optional("text", form.get("text"), Draft.LONGEST_TEXT);
        fields.check(text == null || text.indexOf('\uFFFD') < 0, "text", "must be sent as UTF-8");
        Instant start = read(fields, form, "sendAt", CampaignForm::instant);
        Instant end = read(fields, form, "expiresAt", CampaignForm::instant);
        fields.check(
                end == null || (end.isAfter(now) && (start == null || end.isAfter(start))),
                "expiresAt",
                "must be in the future, and after sendAt");
        String window = form.getOrDefault("window", kind == Kind.MARKETING ? MARKETING_HOURS : "any");
        String shownFile = Excerpt.of(fileName);
        Terms terms = new Terms(
                requireNonNullElse(fields.optional("name", form.get("name"), 200), shownFile),
                shownFile,
                text,
                fields.optional("template", form.get("template"), Templated.LONGEST_NAME),
                kind,
                drafts.provider(fields, form.get("provider")),
                Drafts.from(fields, form.get("from")),
                end,
                read(fields, form, "rate", ProviderSettings::parseRate),
                window.equalsIgnoreCase("any")
                        ? null
                        : fields.parsed(
                                "window", window, hours -> Window.ofHours(hours).hours()),
                read(fields, form, "timeZone", CampaignForm::zone));
        fields.check(
                terms.template() != null || !form.containsKey("params"), "params", "can only be given with a template");
        CampaignForm checked = new CampaignForm(
                terms,
                drafts.sendAt(fields, start, null),
                new RecipientList.Hints(
                        read(fields, form, "charset", CampaignForm::charset),
                        form.get("sheet"),
                        form.get("phoneColumn"),
                        requireNonNullElse(
                                read(fields, form, "region", code -> Phones.of(Phones.parseRegion(code))), phones)),
                requireNonNullElse(read(fields, form, "params", CampaignForm::params), Map.of()));
        fields.refuseIfFaulty();
        return checked;
    }

    private static <T> @Nullable T read(
            Fields fields, Map<String, String> form, String name, Function<String, T> parser) {
        String text = form.get(name);
        try {
            return text == null ? null : parser.apply(text);
        } catch (IllegalArgumentException e) {
            fields.check(false, name, String.valueOf(e.getMessage()));
            return null;
        }
    }

    private static Instant instant(String text) {
        String rule = "must be an RFC 3339 time with an offset, such as 2030-01-31T09:00:00Z";
        Parsers.require(Character.isDigit(text.charAt(0)), rule);
        try {
            return OffsetDateTime.parse(text).toInstant();
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(rule, e);
        }
    }

    private static String zone(String name) {
        Parsers.require(
                ZoneId.getAvailableZoneIds().contains(name), "must be an IANA time zone, such as Europe/London");
        return name;
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalCharsetNameException | UnsupportedCharsetException e) {
            throw new IllegalArgumentException("must name an encoding, such as windows-1252, GB18030 or Shift_JIS", e);
        }
    }

    private static Map<String, String> params(String list) {
        Map<String, String> columns = new TreeMap<>();
        for (String item : list.split(",", -1)) {
            List<String> sides = List.of(item.split("=", 2));
            String name = sides.getFirst().strip();
            Parsers.require(
                    Templated.isParamName(name),
                    "must be a list like name,code=Voucher, where each name has 1 to 64 letters, digits, _, . or -");
            columns.put(name, sides.getLast().strip());
        }
        return columns;
    }
}
