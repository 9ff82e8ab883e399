package dev.docket.store;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.regex.Pattern;
import org.hibernate.community.dialect.SQLiteDialect;
import org.hibernate.dialect.DatabaseVersion;
import org.hibernate.dialect.DmlTargetColumnQualifierSupport;
import org.hibernate.dialect.MariaDBDialect;
import org.hibernate.sql.ast.SqlAstTranslatorFactory;
import org.hibernate.sql.ast.spi.SqlAppender;

/**
 * A native image fixes Hibernate's dialect at build time, so this one speaks MariaDB's and hands what differs to
 * SQLite's when the database is embedded. Locks and time arithmetic do not go through Hibernate, and are not covered.
 */
@RegisterForReflection
public class DocketDialect extends MariaDBDialect {
    private static final Pattern FIRST_TABLE = Pattern.compile("(?<= from )\\w+ \\w+");

    private static volatile boolean embedded;

    private final SQLiteDialect sqlite = new SQLiteDialect();

    public DocketDialect() {
        super(DatabaseVersion.make(10, 6));
    }

    static void speak(Flavor flavor) {
        embedded = flavor == Flavor.SQLITE;
    }

    @Override
    public SqlAstTranslatorFactory getSqlAstTranslatorFactory() {
        return embedded ? sqlite.getSqlAstTranslatorFactory() : super.getSqlAstTranslatorFactory();
    }

    @Override
    public DmlTargetColumnQualifierSupport getDmlTargetColumnQualifierSupport() {
        return embedded ? sqlite.getDmlTargetColumnQualifierSupport() : super.getDmlTargetColumnQualifierSupport();
    }

    /** A hint is the name of an index, which the query's first table must be read by. */
    @Override
    public String getQueryHintString(String query, String index) {
        Flavor flavor = embedded ? Flavor.SQLITE : Flavor.SERVER;
        return FIRST_TABLE.matcher(query).replaceFirst(table -> flavor.byIndex(table.group(), index));
    }

    @Override
    public void appendLiteral(SqlAppender appender, String literal) {
        if (embedded) {
            sqlite.appendLiteral(appender, literal);
        } else {
            super.appendLiteral(appender, literal);
        }
    }
}
