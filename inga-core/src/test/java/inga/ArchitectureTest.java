package inga;

import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;

import org.junit.jupiter.api.Test;

import java.util.List;

/** Packages depend one way only. */
class ArchitectureTest {
    private static final String API = "inga";
    private static final String FRONT_END = "inga.lang..";
    private static final String SPIRV_READER = "inga.spirv.read..";

    /** Each may use only those before it. */
    private static final List<String> ORDER =
            List.of(
                    "inga.source..",
                    "inga.types..",
                    "inga.ir..",
                    "inga.opt..",
                    "inga.emit..",
                    "inga.lower..",
                    "inga.spirv",
                    "inga.spirv.write..",
                    FRONT_END,
                    SPIRV_READER,
                    "inga.kernel..",
                    "inga.interp..",
                    "inga.lanes..",
                    "inga.machine..",
                    "inga.x86..",
                    "inga.arm64..",
                    "inga.runtime..",
                    API);

    private static final JavaClasses CORE =
            new ClassFileImporter()
                    .withImportOption(new ImportOption.DoNotIncludeTests())
                    .importPackages(API);

    @Test
    void everyPackageHasAPlaceInTheOrder() {
        classes().should().resideInAnyPackage(ORDER.toArray(String[]::new)).check(CORE);
    }

    @Test
    void noPackageUsesALaterOne() {
        for (int i = 1; i < ORDER.size(); i++) {
            forbid(ORDER.subList(0, i), ORDER.get(i));
        }
    }

    @Test
    void theBackEndsDoNotUseEachOther() {
        forbid(List.of("inga.arm64.."), "inga.x86..");
    }

    @Test
    void onlyTheApiUsesTheFrontEnds() {
        forbid(ORDER.subList(ORDER.indexOf(FRONT_END) + 1, ORDER.indexOf(API)), FRONT_END);
        forbid(ORDER.subList(ORDER.indexOf(SPIRV_READER) + 1, ORDER.indexOf(API)), SPIRV_READER);
    }

    @Test
    void theApiShowsNoInternalType() {
        List<String> leaks =
                CORE.stream()
                        .filter(type -> type.getPackageName().equals(API) && isVisible(type))
                        .flatMap(type -> type.getMembers().stream())
                        .filter(member -> member.getModifiers().contains(PUBLIC))
                        .filter(
                                member ->
                                        member.getAllInvolvedRawTypes().stream()
                                                .anyMatch(
                                                        type ->
                                                                type.getPackageName()
                                                                        .startsWith(API + ".")))
                        .map(JavaMember::getFullName)
                        .toList();
        assertEquals(List.of(), leaks);
    }

    private static boolean isVisible(JavaClass type) {
        return type.getModifiers().contains(PUBLIC)
                && type.getEnclosingClass().map(ArchitectureTest::isVisible).orElse(true);
    }

    private static void forbid(List<String> users, String used) {
        noClasses()
                .that()
                .resideInAnyPackage(users.toArray(String[]::new))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(used)
                .allowEmptyShould(true)
                .check(CORE);
    }
}
