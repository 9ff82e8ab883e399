package dev.docket.sms;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainNumbersTest {
    private final PhoneNumberUtil library = PhoneNumberUtil.getInstance();
    private final PlainNumbers plain = new PlainNumbers();

    @Test
    void whatItReadsIsWhatTheLibraryReadsForEveryCallingCodeLengthAndStart() throws NumberParseException {
        Random random = new Random(9);
        int read = 0;
        for (int code : library.getSupportedCallingCodes()) {
            for (int start = 0; start < 100; start++) {
                for (int digits = 6; digits <= 16; digits++) {
                    String typed = ("+" + code + "%02d%015d".formatted(start, random.nextLong(1_000_000_000_000_000L)))
                            .substring(0, 1 + digits);
                    Optional<PhoneNumber> number = plain.read(typed);
                    if (number.isPresent()) {
                        assertThat(number.get()).as(typed).isEqualTo(library.parse(typed, "GB"));
                        read++;
                    }
                }
            }
        }
        assertThat(read).isGreaterThan(100_000);
    }

    @Test
    void aTrunkPrefixIsLeftToTheLibrary() {
        assertThat(plain.read("+447700900123")).isPresent();
        assertThat(plain.read("+4407700900123")).isEmpty();
        assertThat(plain.read("+112025550142")).isEmpty();
    }
}
