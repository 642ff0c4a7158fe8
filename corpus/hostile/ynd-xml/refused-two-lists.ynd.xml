<?xml version="1.0" encoding="UTF-8"?>
<NodeDictionary>
 <VehicleNodeCount value="5" />
 <PedNodeCount value="2" />
 <Nodes>
  <Item>
   <AreaID value="528" />
   <NodeID value="0" />
   <StreetName>hash_2A4F6C3B</StreetName>
   <Position x="50" y="50" z="23.5" />
   <Flags0 value="0" />
   <Flags1 value="0" />
   <Flags2 value="4" />
   <Flags3 value="0" />
   <Flags4 value="8" />
   <Flags5 value="3" />
   <Links>
    <Item>
     <ToAreaID value="496" />
     <ToNodeID value="2" />
     <Flags0 value="0" />
     <Flags1 value="0" />
     <Flags2 value="36" />
     <LinkLength value="100" />
    </Item>
    <Item>
     <ToAreaID value="527" />
     <ToNodeID value="1" />
     <Flags0 value="0" />
     <Flags1 value="240" />
     <Flags2 value="36" />
     <LinkLength value="100" />
    </Item>
    <Item>
     <ToAreaID value="528" />
     <ToNodeID value="1" />
     <Flags0 value="0" />
     <Flags1 value="240" />
     <Flags2 value="36" />
     <LinkLength value="100" />
    </Item>
    <Item>
     <ToAreaID value="528" />
     <ToNodeID value="3" />
     <Flags0 value="0" />
     <Flags1 value="0" />
     <Flags2 value="36" />
     <LinkLength value="100" />
    </Item>
    <Item>
     <ToAreaID value="528" />
     <ToNodeID value="4" />
     <Flags0 value="0" />
     <Flags1 value="0" />
     <Flags2 value="38" />
     <LinkLength value="141" />
    </Item>
   </Links>
  </Item>
  <Item>
   <AreaID value="528" />
   <NodeID value="1" />
   <StreetName>hash_2A4F6C3B</StreetName>
   <Position x="150" y="50" z="23.75" />
   <Flags0 value="0" />
   <Flags1 value="0" />
   <Flags2 value="4" />
   <Flags3 value="0" />
   <Flags4 value="8" />
   <Flags5 value="3" />
   <Links>
    <Item>
     <ToAreaID value="496" />
     <ToNodeID value="3" />
     <Flags0 value="0" />
     <Flags1 value="0" />
     <Flags2 value="36" />
     <LinkLength value="100" />
    </Item>
    <Item>
     <ToAreaID value="528" />
     <ToNodeID value="0" />
     <Flags0 value="0" />
     <Flags1 value="240" />
     <Flags2 value="36" />
     <LinkLength value="100" />
    </Item>
    <Item>
     <ToAreaID value="528" />
     <ToNodeID value="4" />
     <Flags0 value="0" />
     <Flags1 value="0" />
     <Flags2 value="36" />
     <LinkLength value="100" />
    </Item>
    <Item>
     <ToAreaID value="528" />
     <ToNodeID value="2" />
     <Flags0 value="0" />
     <Flags1 value="2" />
     <Flags2 value="36" />
     <LinkLength value="70" />
    </Item>
   </Links>
  </Item>
  <Item>
   <AreaID value="528" />
   <NodeID value="2" />
   <StreetName />
   <Position x="220" y="50" z="24" />
   <Flags0 value="40" />
   <Flags1 value="0" />
   <Flags2 value="0" />
   <Flags3 value="0" />
   <Flags4 value="8" />
   <Flags5 value="0" />
   <Links>
    <Item>
     <ToAreaID value="528" />
     <ToNodeID value="1" />
     <Flags0 value="0" />
     <Flags1 value="2" />
     <Flags2 value="36" />
     <LinkLength value="70" />
    </Item>
   </Links>
  </Item>
  <Item>
   <AreaID value="528" />
   <NodeID value="3" />
   <StreetName>hash_5C5CE3C0</StreetName>
   <Position x="50" y="150" z="25" />
   <Flags0 value="0" />
   <Flags1 value="0" />
   <Flags2 value="4" />
   <Flags3 value="0" />
   <Flags4 value="8" />
   <Flags5 value="2" />
   <Links>
    <Item>
     <ToAreaID value="528" />
     <ToNodeID value="0" />
     <Flags0 value="0" />
     <Flags1 value="0" />
     <Flags2 value="36" />
     <LinkLength value="100" />
    </Item>
    <Item>
     <ToAreaID value="527" />
     <ToNodeID value="3" />
     <Flags0 value="0" />
     <Flags1 value="0" />
     <Flags2 value="4" />
     <LinkLength value="100" />
    </Item>
    <Item>
     <ToAreaID value="528" />
     <ToNodeID value="4" />
     <Flags0 value="0" />
     <Flags1 value="0" />
     <Flags2 value="32" />
     <LinkLength value="100" />
    </Item>
   </Links>
  </Item>
  <Item>
   <AreaID value="528" />
   <NodeID value="4" />
   <StreetName>hash_5C5CE3C0</StreetName>
   <Position x="150" y="150" z="25.25" />
   <Flags0 value="0" />
   <Flags1 value="0" />
   <Flags2 value="0" />
   <Flags3 value="0" />
   <Flags4 value="8" />
   <Flags5 value="2" />
   <Links>
    <Item>
     <ToAreaID value="528" />
     <ToNodeID value="1" />
     <Flags0 value="0" />
     <Flags1 value="0" />
     <Flags2 value="36" />
     <LinkLength value="100" />
    </Item>
    <Item>
     <ToAreaID value="528" />
     <ToNodeID value="3" />
     <Flags0 value="0" />
     <Flags1 value="0" />
     <Flags2 value="4" />
     <LinkLength value="100" />
    </Item>
    <Item>
     <ToAreaID value="528" />
     <ToNodeID value="0" />
     <Flags0 value="0" />
     <Flags1 value="0" />
     <Flags2 value="38" />
     <LinkLength value="141" />
    </Item>
   </Links>
  </Item>
  <Item>
   <AreaID value="528" />
   <NodeID value="5" />
   <StreetName />
   <Position x="20" y="60" z="23.5" />
   <Flags0 value="0" />
   <Flags1 value="80" />
   <Flags2 value="0" />
   <Flags3 value="0" />
   <Flags4 value="8" />
   <Flags5 value="2" />
   <Links>
    <Item>
     <ToAreaID value="527" />
     <ToNodeID value="4" />
     <Flags0 value="0" />
     <Flags1 value="0" />
     <Flags2 value="36" />
     <LinkLength value="40" />
    </Item>
    <Item>
     <ToAreaID value="528" />
     <ToNodeID value="6" />
     <Flags0 value="0" />
     <Flags1 value="0" />
     <Flags2 value="36" />
     <LinkLength value="20" />
    </Item>
   </Links>
  </Item>
  <Item>
   <AreaID value="528" />
   <NodeID value="6" />
   <StreetName />
   <Position x="40" y="60" z="23.5" />
   <Flags0 value="0" />
   <Flags1 value="80" />
   <Flags2 value="0" />
   <Flags3 value="0" />
   <Flags4 value="8" />
   <Flags5 value="2" />
   <Links>
    <Item>
     <ToAreaID value="528" />
     <ToNodeID value="5" />
     <Flags0 value="0" />
     <Flags1 value="0" />
     <Flags2 value="36" />
     <LinkLength value="20" />
    </Item>
   </Links>
  </Item>
 </Nodes>
 <Junctions>
  <Item>
   <Position x="47" y="48" />
   <MinZ value="23" />
   <MaxZ value="24" />
   <SizeX value="4" />
   <SizeY value="3" />
   <Heightmap>
    00 14 28 3C
    50 64 78 8C
    A0 B4 C8 DC
   </Heightmap>
  </Item>
  <Item>
   <Position x="147" y="48" />
   <MinZ value="23.25" />
   <MaxZ value="24.25" />
   <SizeX value="4" />
   <SizeY value="3" />
   <Heightmap>
    01 15 29 3D
    51 65 79 8D
    A1 B5 C9 DD
   </Heightmap>
  </Item>
 </Junctions><Junctions>
  <Item>
   <Position x="47" y="48" />
   <MinZ value="23" />
   <MaxZ value="24" />
   <SizeX value="4" />
   <SizeY value="3" />
   <Heightmap>
    00 14 28 3C
    50 64 78 8C
    A0 B4 C8 DC
   </Heightmap>
  </Item>
  <Item>
   <Position x="147" y="48" />
   <MinZ value="23.25" />
   <MaxZ value="24.25" />
   <SizeX value="4" />
   <SizeY value="3" />
   <Heightmap>
    01 15 29 3D
    51 65 79 8D
    A1 B5 C9 DD
   </Heightmap>
  </Item>
 </Junctions>
 <JunctionRefs>
  <Item>
   <AreaID value="528" />
   <NodeID value="0" />
   <JunctionID value="0" />
   <Unk0 value="0" />
  </Item>
  <Item>
   <AreaID value="528" />
   <NodeID value="1" />
   <JunctionID value="1" />
   <Unk0 value="0" />
  </Item>
 </JunctionRefs>
</NodeDictionary>
