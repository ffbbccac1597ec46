package dev.spanmint.processor.read;

import dev.spanmint.processor.view.ReadingView;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeMirror;

/**
 * The {@code from} of a {@code @ResultAttribute}, as far as it could be followed.
 *
 * @param steps the methods and fields that lead from the result to the value, with the class {@code
 *     Optional} wherever one is opened
 * @param end the type at which the steps arrive
 * @param deadEnd where the path went on, but the type did not
 */
public record ResultPath(
    List<Element> steps, TypeMirror end, Optional<ReadingView.DeadEnd> deadEnd) {}
