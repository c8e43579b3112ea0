<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.bibliotecario.desk</id>
  <name>Bibliotecario</name>
  <summary>Keep a Markdown wiki in step with its sources</summary>
  <summary xml:lang="es">Mantén un wiki de Markdown al día con sus fuentes</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT OR Apache-2.0</project_license>
  <developer_name>The Bibliotecario contributors</developer_name>
  <description>
    <p>
      Bibliotecario links the pages of a Markdown or Obsidian wiki, keeps mirrors and translations in step with
      their sources, and records what commits change. Every change is a proposal that you see side by side,
      approve and can undo.
    </p>
    <p xml:lang="es">
      Bibliotecario enlaza las páginas de un wiki de Markdown u Obsidian, mantiene los espejos y las traducciones
      al día con sus fuentes y registra lo que cambia cada commit. Cada cambio es una propuesta que ves en
      paralelo, apruebas y puedes deshacer.
    </p>
  </description>
  <launchable type="desktop-id">Bibliotecario.desktop</launchable>
  <provides>
    <binary>bibliotecario</binary>
    <binary>bib</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
