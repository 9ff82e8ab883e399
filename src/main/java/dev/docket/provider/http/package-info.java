/** Any gateway that takes a message in one HTTP request. */
@NullMarked
package dev.docket.provider.http;

import org.jspecify.annotations.NullMarked;
