import dev.spanmint.annotations.Redact;

public record Parcel(int grams, @Redact String contents) {}
