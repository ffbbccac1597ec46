package dev.spanmint.processor.model;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import java.util.List;

/**
 * A method or constructor as a wrapper must repeat it.
 *
 * @param annotations those of other frameworks, which look for them on the wrapper
 */
public record Signature(
    String name,
    Visibility visibility,
    List<AnnotationSpec> annotations,
    List<TypeVariableName> typeVariables,
    TypeName returnType,
    List<ParameterSpec> parameters,
    boolean isVarargs,
    List<TypeName> exceptions) {}
