package dev.docket.sms;

import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;
import com.google.i18n.phonenumbers.metadata.DefaultMetadataDependenciesProvider;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Reads a number that is already in E.164, as most are, for a tenth of what the library's parser spends on looking for
 * letters and extensions. Whatever that parser might change is left to it.
 */
final class PlainNumbers {
    private static final Pattern PLAIN = Pattern.compile("\\+[1-9][0-9]{6,14}");
    private static final int LONGEST_CODE = 3;

    private final PhoneNumberUtil library = PhoneNumberUtil.getInstance();
    private final Map<String, Pattern> trunkPrefixes = new ConcurrentHashMap<>();

    Optional<PhoneNumber> read(String typed) {
        if (!PLAIN.matcher(typed).matches()) {
            return Optional.empty();
        }
        for (int end = 2; end <= 1 + LONGEST_CODE; end++) {
            int code = Integer.parseInt(typed, 1, end, 10);
            String region = library.getRegionCodeForCountryCode(code);
            if (library.getSupportedRegions().contains(region)) {
                String national = typed.substring(end);
                return trunkPrefixes
                                .computeIfAbsent(region, PlainNumbers::trunkPrefix)
                                .matcher(national)
                                .lookingAt()
                        ? Optional.empty()
                        : Optional.of(
                                new PhoneNumber().setCountryCode(code).setNationalNumber(Long.parseLong(national)));
            }
        }
        return Optional.empty();
    }

    // A leading zero would be lost in a long.
    private static Pattern trunkPrefix(String region) {
        String prefix = DefaultMetadataDependenciesProvider.getInstance()
                .getPhoneNumberMetadataSource()
                .getMetadataForRegion(region)
                .getNationalPrefixForParsing();
        return Pattern.compile(prefix.isEmpty() ? "0" : "0|" + prefix);
    }
}
