"""The ADMX template and its English ADML, for Group Policy and Intune."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from guard.settings import CATEGORIES, SETTINGS, Choice, Number, Setting, Switch
from guard.settings.managed import DEFAULTS, LOCKED, TERMS
from guard.settings.sources import REGISTRY_KEY
from installers.policy.texts import SECTIONS, TERM_LISTS

_ROOT = {
    "xmlns": "http://schemas.microsoft.com/GroupPolicy/2006/07/PolicyDefinitions",
    "revision": "1.0",
    "schemaVersion": "1.0",
}


def admx_and_adml() -> tuple[str, str]:
    template = _Template()
    for section in (LOCKED, DEFAULTS):
        for setting in SETTINGS.values():
            template.add_setting(section, setting)
    for name, (label, explanation) in TERM_LISTS.items():
        template.add_term_list(name, label, explanation)
    return _xml(template.admx), _xml(template.adml)


class _Template:
    """The two files refer to each other throughout, so they are built side by side."""

    def __init__(self) -> None:
        self.adml = Element("policyDefinitionResources", _ROOT)
        SubElement(self.adml, "displayName").text = "ChatGuard"
        SubElement(self.adml, "description").text = "Managed policy for ChatGuard"
        resources = SubElement(self.adml, "resources")
        self._strings = SubElement(resources, "stringTable")
        self._presentations = SubElement(resources, "presentationTable")

        self.admx = Element("policyDefinitions", _ROOT)
        namespaces = SubElement(self.admx, "policyNamespaces")
        SubElement(namespaces, "target", prefix="chatguard", namespace="ChatGuard.Policies")
        SubElement(self.admx, "resources", minRequiredRevision="1.0")
        supported = SubElement(SubElement(self.admx, "supportedOn"), "definitions")
        self._named(supported, "definition", "any_version", "Any version of ChatGuard")
        categories = SubElement(self.admx, "categories")
        self._named(categories, "category", "chatguard", "ChatGuard")
        for section, (label, _) in SECTIONS.items():
            category = self._named(categories, "category", section, label)
            SubElement(category, "parentCategory", ref="chatguard")
        self._policies = SubElement(self.admx, "policies")

    def add_setting(self, section: str, setting: Setting[Any]) -> None:
        label = (
            f"Check category: {setting.label}" if setting in CATEGORIES.values() else setting.label
        )
        policy = self._policy(section, setting.key, label, setting.help)
        if isinstance(setting, Switch):
            policy.set("valueName", setting.key)
            SubElement(SubElement(policy, "enabledValue"), "decimal", value="1")
            SubElement(SubElement(policy, "disabledValue"), "decimal", value="0")
        elif isinstance(setting, Choice):
            field, control = self._field(policy, setting.key, "enum", "dropdownList")
            field.set("required", "true")
            control.text = label
            control.set("noSort", "true")
            control.set("defaultItem", str(list(setting.choices).index(setting.default)))
            for choice, text in setting.choices.items():
                shown = self._string(f"{policy.get('name')}_{choice}", text)
                item = SubElement(field, "item", displayName=shown)
                SubElement(SubElement(item, "value"), "string").text = choice
        elif isinstance(setting, Number):
            field, control = self._field(policy, setting.key, "decimal", "decimalTextBox")
            field.attrib |= {"minValue": str(setting.minimum), "maxValue": str(setting.maximum)}
            field.set("required", "true")
            control.text = label
            control.set("defaultValue", str(setting.default))
        else:
            _, control = self._field(policy, setting.key, "text", "textBox")
            SubElement(control, "label").text = label
            SubElement(control, "defaultValue").text = setting.default

    def add_term_list(self, name: str, label: str, explanation: str) -> None:
        policy = self._policy(TERMS, name, label, explanation)
        field, control = self._field(policy, name, "multiText", "multiTextBox")
        field.set("maxLength", "65535")  # the default allows only 1,023 characters
        control.text = "One term on each line"

    def _policy(self, section: str, key: str, label: str, explanation: str) -> Element:
        name = f"{section}_{key}"
        policy = self._named(self._policies, "policy", name, label)
        policy.attrib |= {
            "class": "Machine",
            "key": rf"{REGISTRY_KEY}\{section.capitalize()}",
            "explainText": self._string(f"{name}_help", f"{explanation}\n\n{SECTIONS[section][1]}"),
        }
        SubElement(policy, "parentCategory", ref=section)
        SubElement(policy, "supportedOn", ref="any_version")
        return policy

    def _field(self, policy: Element, key: str, kind: str, control: str) -> tuple[Element, Element]:
        name = policy.attrib["name"]
        policy.set("presentation", f"$(presentation.{name})")
        presentation = SubElement(self._presentations, "presentation", id=name)
        return (
            SubElement(SubElement(policy, "elements"), kind, id=name, valueName=key),
            SubElement(presentation, control, refId=name),
        )

    def _named(self, parent: Element, tag: str, name: str, label: str) -> Element:
        return SubElement(parent, tag, name=name, displayName=self._string(name, label))

    def _string(self, name: str, text: str) -> str:
        SubElement(self._strings, "string", id=name).text = text
        return f"$(string.{name})"


def _xml(root: Element) -> str:
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'
