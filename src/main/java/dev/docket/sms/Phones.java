package dev.docket.sms;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;
import dev.docket.config.Parsers;
import dev.docket.config.Settings;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Turns numbers as people type them into E.164. */
@Singleton
public class Phones {
    // The library would dial letters as a keypad does, and drop what follows a second number or an extension.
    private static final Pattern TYPED = Pattern.compile("[+＋\\p{Nd}\\p{Pd}\\p{Z}\\p{Cf}\\s()（）./−]{1,64}");

    private static final Pattern SPACE = Pattern.compile("[\\p{Z}\\p{Cf}\\s]");

    private final PhoneNumberUtil library = PhoneNumberUtil.getInstance();
    private final PlainNumbers plain = new PlainNumbers();
    private final Optional<String> region;

    @Inject
    public Phones(Settings settings) {
        this(settings.get("DOCKET_REGION", Phones::parseRegion));
    }

    private Phones(Optional<String> region) {
        this.region = region;
    }

    /** Reads numbers without a + as those of another country. */
    public static Phones of(String region) {
        return new Phones(Optional.of(region));
    }

    public static String parseRegion(String text) {
        String code = text.toUpperCase(Locale.ROOT);
        Parsers.require(isCountry(code), "must be an ISO 3166 country code, such as GB or US");
        return code;
    }

    public Optional<Integer> callingCode() {
        return region.map(library::getCountryCodeForRegion);
    }

    public static boolean isCountry(String code) {
        return PhoneNumberUtil.getInstance().getSupportedRegions().contains(code);
    }

    /** The country of a number in E.164. An unassigned one counts for the main country of its calling code. */
    public String country(String normalized) {
        PhoneNumber number = read(normalized);
        String country = library.getRegionCodeForNumber(number);
        return country == null ? library.getRegionCodeForCountryCode(number.getCountryCode()) : country;
    }

    /** A number as a provider reports it, which is mostly international but without the +. */
    public Optional<String> reported(String number) {
        String international = "+" + number.replaceFirst("^(\\+|00)", "");
        for (String spelling : isOfRegion(number) ? List.of(number) : List.of(international, number)) {
            try {
                return Optional.of(normalize(spelling));
            } catch (IllegalArgumentException notThisWay) {
                // The next spelling may do.
            }
        }
        return Optional.empty();
    }

    // With a + in front, many a national number would pass for one of another country.
    private boolean isOfRegion(String number) {
        try {
            return region.isPresent()
                    && library.isValidNumberForRegion(library.parse(number, region.get()), region.get());
        } catch (NumberParseException e) {
            return false;
        }
    }

    /** Refuses what is no possible number, by throwing {@link IllegalArgumentException} with the cause. */
    public String normalize(String typed) {
        return e164(parse(typed));
    }

    public static String e164(PhoneNumber number) {
        return PhoneNumberUtil.getInstance().format(number, PhoneNumberUtil.PhoneNumberFormat.E164);
    }

    /** Refuses as {@link #normalize} does. */
    public PhoneNumber parse(String typed) {
        PhoneNumber number = read(typed);
        return switch (library.isPossibleNumberWithReason(number)) {
            case IS_POSSIBLE -> number;
            case TOO_LONG -> throw new IllegalArgumentException("has too many digits for a phone number");
            case TOO_SHORT, IS_POSSIBLE_LOCAL_ONLY ->
                throw new IllegalArgumentException("has too few digits for a phone number");
            default -> throw new IllegalArgumentException("is not a possible phone number");
        };
    }

    private PhoneNumber read(String typed) {
        return plain.read(typed).orElseGet(() -> readAsTyped(typed));
    }

    private PhoneNumber readAsTyped(String typed) {
        Parsers.require(TYPED.matcher(typed).matches(), "is not a phone number");
        try {
            PhoneNumber number = library.parse(SPACE.matcher(typed).replaceAll(""), region.orElse(null));
            // A zero past the trunk prefix would be taken for that prefix next time, and so give another number.
            Parsers.require(
                    !number.isItalianLeadingZero()
                            || library.parse(e164(number), null).equals(number),
                    "is not a possible phone number");
            return number;
        } catch (NumberParseException e) {
            boolean national = region.isEmpty() && typed.indexOf('+') < 0 && typed.indexOf('＋') < 0;
            throw new IllegalArgumentException(
                    national
                            ? "must start with + and a country code, because DOCKET_REGION is not set"
                            : "is not a possible phone number",
                    e);
        }
    }
}
