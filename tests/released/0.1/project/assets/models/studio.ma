//Maya ASCII 2024 scene
requires maya "2024";
currentUnit -l meter -a degree -t film;
createNode transform -n "eye";
	addAttr -ln "mood" -dt "string";
	setAttr ".t" -type "double3" 1 2 3;
	setAttr ".mood" -type "string" "calm";
createNode camera -n "eyeShape" -p "eye";
	setAttr ".ncp" 0.5;
	setAttr ".fcp" 50;
createNode transform -n "lamp";
	setAttr ".v" no;
createNode spotLight -n "lampShape" -p "lamp";
	setAttr ".cl" -type "float3" 1 0.5 0;
	setAttr ".ca" 90;
createNode transform -n "rail";
createNode nurbsCurve -n "railShape" -p "rail";
	setAttr ".cc" -type "nurbsCurve" 1 1 0 no 3 2 0 1 2 0 0 0 7 0 0;
// End of studio.ma
