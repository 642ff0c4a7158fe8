<?xml version="1.0" encoding="UTF-8"?>
<scene>
  <objects>
    <object guid="{00000000-0000-4000-8000-000000000000}" name="vehiclenode0" class="vehiclenode">
      <transform>
        <object>
          <position x="-150" y="-150" z="20" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Streetname" value="&#61;PLANTED&#40;&#41;&#91;31m&#155;&#8238;&#60;&#47;script&#62;&#60;planted&#62;" />
        <attribute name="&#61;PLANTED&#40;&#41;&#91;31m&#155;&#8238;&#60;&#47;script&#62;&#60;planted&#62;" value="3" />
        <attribute name="Density" value="12" />
        <attribute name="Highway" value="true" />
      </attributes>
    </object>
    <object guid="{00000001-0000-4000-8000-000000000000}" name="vehiclenode1" class="vehiclenode">
      <transform>
        <object>
          <position x="-50" y="-150" z="20.25" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Streetname" value="Ring" />
        <attribute name="Speed" value="3" />
        <attribute name="Density" value="12" />
        <attribute name="Highway" value="true" />
      </attributes>
    </object>
    <object guid="{00000002-0000-4000-8000-000000000000}" name="vehiclenode2" class="vehiclenode">
      <transform>
        <object>
          <position x="50" y="-150" z="20.5" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Streetname" value="Ring" />
        <attribute name="Speed" value="3" />
        <attribute name="Density" value="12" />
        <attribute name="Highway" value="true" />
      </attributes>
    </object>
    <object guid="{00000003-0000-4000-8000-000000000000}" name="vehiclenode3" class="vehiclenode">
      <transform>
        <object>
          <position x="150" y="-150" z="20.75" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Streetname" value="Ring" />
        <attribute name="Speed" value="3" />
        <attribute name="Density" value="12" />
        <attribute name="Highway" value="true" />
      </attributes>
    </object>
    <object guid="{00000004-0000-4000-8000-000000000000}" name="vehiclenode4" class="vehiclenode">
      <transform>
        <object>
          <position x="-150" y="-50" z="21.5" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Streetname" value="Market" />
      </attributes>
    </object>
    <object guid="{00000005-0000-4000-8000-000000000000}" name="vehiclenode5" class="vehiclenode">
      <transform>
        <object>
          <position x="-50" y="-50" z="21.75" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Streetname" value="Market" />
        <attribute name="Special" value="15" />
      </attributes>
    </object>
    <object guid="{00000006-0000-4000-8000-000000000000}" name="vehiclenode6" class="vehiclenode">
      <transform>
        <object>
          <position x="50" y="-50" z="22" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Streetname" value="Market" />
      </attributes>
    </object>
    <object guid="{00000007-0000-4000-8000-000000000000}" name="vehiclenode7" class="vehiclenode">
      <transform>
        <object>
          <position x="150" y="-50" z="22.25" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Streetname" value="Market" />
      </attributes>
    </object>
    <object guid="{00000008-0000-4000-8000-000000000000}" name="vehiclenode8" class="vehiclenode">
      <transform>
        <object>
          <position x="-150" y="50" z="23" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Streetname" value="Mill" />
      </attributes>
    </object>
    <object guid="{00000009-0000-4000-8000-000000000000}" name="vehiclenode9" class="vehiclenode">
      <transform>
        <object>
          <position x="-50" y="50" z="23.25" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Streetname" value="Mill" />
      </attributes>
    </object>
    <object guid="{0000000A-0000-4000-8000-000000000000}" name="vehiclenode10" class="vehiclenode">
      <transform>
        <object>
          <position x="50" y="50" z="23.5" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Streetname" value="Mill" />
      </attributes>
    </object>
    <object guid="{0000000B-0000-4000-8000-000000000000}" name="vehiclenode11" class="vehiclenode">
      <transform>
        <object>
          <position x="150" y="50" z="23.75" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Streetname" value="Mill" />
      </attributes>
    </object>
    <object guid="{0000000C-0000-4000-8000-000000000000}" name="vehiclenode12" class="vehiclenode">
      <transform>
        <object>
          <position x="-150" y="150" z="24.5" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Streetname" value="Hill" />
      </attributes>
    </object>
    <object guid="{0000000D-0000-4000-8000-000000000000}" name="vehiclenode13" class="vehiclenode">
      <transform>
        <object>
          <position x="-50" y="150" z="24.75" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Streetname" value="Hill" />
      </attributes>
    </object>
    <object guid="{0000000E-0000-4000-8000-000000000000}" name="vehiclenode14" class="vehiclenode">
      <transform>
        <object>
          <position x="50" y="150" z="25" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Streetname" value="Hill" />
      </attributes>
    </object>
    <object guid="{0000000F-0000-4000-8000-000000000000}" name="vehiclenode15" class="vehiclenode">
      <transform>
        <object>
          <position x="150" y="150" z="25.25" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Streetname" value="Hill" />
      </attributes>
    </object>
    <object guid="{00000010-0000-4000-8000-000000000000}" name="vehiclenode16" class="vehiclenode">
      <transform>
        <object>
          <position x="220" y="50" z="24" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Speed" value="0" />
        <attribute name="Off Road" value="true" />
        <attribute name="No Big Vehicles" value="true" />
      </attributes>
    </object>
    <object guid="{00000011-0000-4000-8000-000000000000}" name="vehiclenode17" class="vehiclenode">
      <transform>
        <object>
          <position x="-20" y="60" z="23.5" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Special" value="10" />
      </attributes>
    </object>
    <object guid="{00000012-0000-4000-8000-000000000000}" name="vehiclenode18" class="vehiclenode">
      <transform>
        <object>
          <position x="20" y="60" z="23.5" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Special" value="10" />
      </attributes>
    </object>
    <object guid="{00000013-0000-4000-8000-000000000000}" name="vehiclenode19" class="vehiclenode">
      <transform>
        <object>
          <position x="40" y="60" z="23.5" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Special" value="10" />
      </attributes>
    </object>
    <object guid="{00000014-0000-4000-8000-000000000000}" name="vehiclelink20" class="vehiclelink">
      <transform>
        <object>
          <position x="-150" y="-150" z="20" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Lanes In" value="2" />
        <attribute name="Lanes Out" value="2" />
        <attribute name="Width" value="3" />
      </attributes>
      <references>
        <ref guid="{00000000-0000-4000-8000-000000000000}" />
        <ref guid="{00000001-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{00000015-0000-4000-8000-000000000000}" name="vehiclelink21" class="vehiclelink">
      <transform>
        <object>
          <position x="-150" y="-150" z="20" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
      </attributes>
      <references>
        <ref guid="{00000000-0000-4000-8000-000000000000}" />
        <ref guid="{00000004-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{00000016-0000-4000-8000-000000000000}" name="vehiclelink22" class="vehiclelink">
      <transform>
        <object>
          <position x="-50" y="-150" z="20.25" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Lanes In" value="2" />
        <attribute name="Lanes Out" value="2" />
        <attribute name="Width" value="3" />
      </attributes>
      <references>
        <ref guid="{00000001-0000-4000-8000-000000000000}" />
        <ref guid="{00000002-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{00000017-0000-4000-8000-000000000000}" name="vehiclelink23" class="vehiclelink">
      <transform>
        <object>
          <position x="-50" y="-150" z="20.25" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
      </attributes>
      <references>
        <ref guid="{00000001-0000-4000-8000-000000000000}" />
        <ref guid="{00000005-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{00000018-0000-4000-8000-000000000000}" name="vehiclelink24" class="vehiclelink">
      <transform>
        <object>
          <position x="50" y="-150" z="20.5" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Lanes In" value="2" />
        <attribute name="Lanes Out" value="2" />
        <attribute name="Width" value="3" />
      </attributes>
      <references>
        <ref guid="{00000002-0000-4000-8000-000000000000}" />
        <ref guid="{00000003-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{00000019-0000-4000-8000-000000000000}" name="vehiclelink25" class="vehiclelink">
      <transform>
        <object>
          <position x="50" y="-150" z="20.5" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
      </attributes>
      <references>
        <ref guid="{00000002-0000-4000-8000-000000000000}" />
        <ref guid="{00000006-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{0000001A-0000-4000-8000-000000000000}" name="vehiclelink26" class="vehiclelink">
      <transform>
        <object>
          <position x="150" y="-150" z="20.75" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
      </attributes>
      <references>
        <ref guid="{00000003-0000-4000-8000-000000000000}" />
        <ref guid="{00000007-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{0000001B-0000-4000-8000-000000000000}" name="vehiclelink27" class="vehiclelink">
      <transform>
        <object>
          <position x="-150" y="-50" z="21.5" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
      </attributes>
      <references>
        <ref guid="{00000004-0000-4000-8000-000000000000}" />
        <ref guid="{00000005-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{0000001C-0000-4000-8000-000000000000}" name="vehiclelink28" class="vehiclelink">
      <transform>
        <object>
          <position x="-150" y="-50" z="21.5" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
      </attributes>
      <references>
        <ref guid="{00000004-0000-4000-8000-000000000000}" />
        <ref guid="{00000008-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{0000001D-0000-4000-8000-000000000000}" name="vehiclelink29" class="vehiclelink">
      <transform>
        <object>
          <position x="-50" y="-50" z="21.75" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
      </attributes>
      <references>
        <ref guid="{00000005-0000-4000-8000-000000000000}" />
        <ref guid="{00000006-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{0000001E-0000-4000-8000-000000000000}" name="vehiclelink30" class="vehiclelink">
      <transform>
        <object>
          <position x="-50" y="-50" z="21.75" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
      </attributes>
      <references>
        <ref guid="{00000005-0000-4000-8000-000000000000}" />
        <ref guid="{00000009-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{0000001F-0000-4000-8000-000000000000}" name="vehiclelink31" class="vehiclelink">
      <transform>
        <object>
          <position x="50" y="-50" z="22" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
      </attributes>
      <references>
        <ref guid="{00000006-0000-4000-8000-000000000000}" />
        <ref guid="{00000007-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{00000020-0000-4000-8000-000000000000}" name="vehiclelink32" class="vehiclelink">
      <transform>
        <object>
          <position x="50" y="-50" z="22" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
      </attributes>
      <references>
        <ref guid="{00000006-0000-4000-8000-000000000000}" />
        <ref guid="{0000000A-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{00000021-0000-4000-8000-000000000000}" name="vehiclelink33" class="vehiclelink">
      <transform>
        <object>
          <position x="150" y="-50" z="22.25" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
      </attributes>
      <references>
        <ref guid="{00000007-0000-4000-8000-000000000000}" />
        <ref guid="{0000000B-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{00000022-0000-4000-8000-000000000000}" name="vehiclelink34" class="vehiclelink">
      <transform>
        <object>
          <position x="-150" y="50" z="23" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Width" value="-1" />
      </attributes>
      <references>
        <ref guid="{00000008-0000-4000-8000-000000000000}" />
        <ref guid="{00000009-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{00000023-0000-4000-8000-000000000000}" name="vehiclelink35" class="vehiclelink">
      <transform>
        <object>
          <position x="-150" y="50" z="23" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
      </attributes>
      <references>
        <ref guid="{00000008-0000-4000-8000-000000000000}" />
        <ref guid="{0000000C-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{00000024-0000-4000-8000-000000000000}" name="vehiclelink36" class="vehiclelink">
      <transform>
        <object>
          <position x="-50" y="50" z="23.25" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Width" value="-1" />
      </attributes>
      <references>
        <ref guid="{00000009-0000-4000-8000-000000000000}" />
        <ref guid="{0000000A-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{00000025-0000-4000-8000-000000000000}" name="vehiclelink37" class="vehiclelink">
      <transform>
        <object>
          <position x="-50" y="50" z="23.25" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
      </attributes>
      <references>
        <ref guid="{00000009-0000-4000-8000-000000000000}" />
        <ref guid="{0000000D-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{00000026-0000-4000-8000-000000000000}" name="vehiclelink38" class="vehiclelink">
      <transform>
        <object>
          <position x="50" y="50" z="23.5" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Width" value="-1" />
      </attributes>
      <references>
        <ref guid="{0000000A-0000-4000-8000-000000000000}" />
        <ref guid="{0000000B-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{00000027-0000-4000-8000-000000000000}" name="vehiclelink39" class="vehiclelink">
      <transform>
        <object>
          <position x="50" y="50" z="23.5" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
      </attributes>
      <references>
        <ref guid="{0000000A-0000-4000-8000-000000000000}" />
        <ref guid="{0000000E-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{00000028-0000-4000-8000-000000000000}" name="vehiclelink40" class="vehiclelink">
      <transform>
        <object>
          <position x="150" y="50" z="23.75" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
      </attributes>
      <references>
        <ref guid="{0000000B-0000-4000-8000-000000000000}" />
        <ref guid="{0000000F-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{00000029-0000-4000-8000-000000000000}" name="vehiclelink41" class="vehiclelink">
      <transform>
        <object>
          <position x="-150" y="150" z="24.5" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Lanes Out" value="0" />
      </attributes>
      <references>
        <ref guid="{0000000C-0000-4000-8000-000000000000}" />
        <ref guid="{0000000D-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{0000002A-0000-4000-8000-000000000000}" name="vehiclelink42" class="vehiclelink">
      <transform>
        <object>
          <position x="-50" y="150" z="24.75" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Lanes Out" value="0" />
      </attributes>
      <references>
        <ref guid="{0000000D-0000-4000-8000-000000000000}" />
        <ref guid="{0000000E-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{0000002B-0000-4000-8000-000000000000}" name="vehiclelink43" class="vehiclelink">
      <transform>
        <object>
          <position x="50" y="150" z="25" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Lanes Out" value="0" />
      </attributes>
      <references>
        <ref guid="{0000000E-0000-4000-8000-000000000000}" />
        <ref guid="{0000000F-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{0000002C-0000-4000-8000-000000000000}" name="vehiclelink44" class="vehiclelink">
      <transform>
        <object>
          <position x="150" y="50" z="23.75" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Narrowroad" value="true" />
      </attributes>
      <references>
        <ref guid="{0000000B-0000-4000-8000-000000000000}" />
        <ref guid="{00000010-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{0000002D-0000-4000-8000-000000000000}" name="vehiclelink45" class="vehiclelink">
      <transform>
        <object>
          <position x="50" y="50" z="23.5" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
        <attribute name="Shortcut" value="true" />
      </attributes>
      <references>
        <ref guid="{0000000A-0000-4000-8000-000000000000}" />
        <ref guid="{0000000F-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{0000002E-0000-4000-8000-000000000000}" name="vehiclelink46" class="vehiclelink">
      <transform>
        <object>
          <position x="-20" y="60" z="23.5" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
      </attributes>
      <references>
        <ref guid="{00000011-0000-4000-8000-000000000000}" />
        <ref guid="{00000012-0000-4000-8000-000000000000}" />
      </references>
    </object>
    <object guid="{0000002F-0000-4000-8000-000000000000}" name="vehiclelink47" class="vehiclelink">
      <transform>
        <object>
          <position x="20" y="60" z="23.5" />
          <rotation x="0" y="0" z="0" w="1" />
        </object>
      </transform>
      <attributes>
      </attributes>
      <references>
        <ref guid="{00000012-0000-4000-8000-000000000000}" />
        <ref guid="{00000013-0000-4000-8000-000000000000}" />
      </references>
    </object>
  </objects>
</scene>
